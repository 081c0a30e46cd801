import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { NumberInput } from "@/components/ui/number-input";
import { Disclosure, Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import type { Outcome } from "@/core/basics/outcome";
import type { About } from "@/core/contract/screens";
import type { Design } from "@/core/study/design";
import { codePlans, slotsRunOut } from "@/core/study/prolific";

type Act = (values?: Values) => Promise<Outcome<unknown>>;

interface Props {
  connected: boolean;
  remoteId?: string;
  launched: boolean;
  codes: Design["recruit"]["codes"];
  about: About;
  places: number;
  /** In minutes, for someone who arrives now. */
  timeLimit: number;
  actions: Record<"connect" | "disconnect" | "create" | "adopt", Act>;
}

function ByHand({ codes, timeLimit }: Pick<Props, "codes" | "timeLimit">): ReactNode {
  return (
    <>
      <p className="hint">
        Give Prolific the link from the overview as the study URL. Set its time limit to at least{" "}
        {inMinutes(timeLimit)}, which allows for every wait, and make these completion codes there.
      </p>
      <Table
        label="Completion codes"
        head={["Ending", "Code", "Action to choose"]}
        rows={codePlans
          .filter(({ name }) => codes[name])
          .map(({ name, title, advice }) => [title, codes[name], advice])}
      />
      <p className="hint">
        People who drop out or withdraw get no code, and are asked to return their submission.
        {!codes.failedCheck && " So are those who fail a comprehension check."}
        {!codes.removed && " So is anyone whom you remove."}
      </p>
    </>
  );
}

const inMinutes = (count: number): string =>
  `${count.toLocaleString("en")} ${count === 1 ? "minute" : "minutes"}`;

function NewDraft({
  about: { summary, groupSize, minutes, waitMinutes, startsAt },
  places,
  create,
}: Pick<Props, "about" | "places"> & { create: Act }): ReactNode {
  const group =
    groupSize > 1
      ? `You will discuss a question by text chat in a group of ${groupSize}. You may wait up to ${inMinutes(waitMinutes)} for your group.`
      : "";
  const start =
    startsAt &&
    `The session starts on ${new Date(startsAt).toUTCString().replace(":00 GMT", " UTC")}.`;
  return (
    <Form action={create} submit="Create the draft on Prolific" className="max-w-2xl space-y-3">
      <div className="grid gap-3 sm:grid-cols-2">
        <Field
          label="Reward"
          hint={`For about ${inMinutes(minutes)}. Prolific’s minimum makes that £${(minutes / 10).toFixed(2)} or $${((minutes * 8) / 60).toFixed(2)}.`}
        >
          <NumberInput name="reward" required min={0.01} />
        </Field>
        <Field
          label="Reward if screened out"
          hint={`Only some workspaces offer this. If it is empty, you review those submissions yourself. Otherwise the draft gets ${places} screen-out slots. ${slotsRunOut}`}
        >
          <NumberInput name="screenOutReward" min={0.01} />
        </Field>
      </div>
      <Field label="Description on Prolific">
        <textarea
          name="description"
          required
          rows={3}
          defaultValue={[summary, start, group].filter(Boolean).join(" ")}
          className="input"
        />
      </Field>
      <Field label="Project id" hint="If it is empty, Prolific uses your first project.">
        <input name="project" autoComplete="off" className="input" />
      </Field>
    </Form>
  );
}

export function ProlificSetup({
  connected,
  remoteId,
  launched,
  codes,
  about,
  places,
  timeLimit,
  actions,
}: Props): ReactNode {
  return (
    <Section
      title="Prolific"
      hint="This connection follows Prolific’s description of its API, and has not been tried against the real service. Check the first results there."
    >
      {about.startsAt && (
        <Alert>
          The session starts at <When at={new Date(about.startsAt)} />. Prolific’s time limit runs
          from when each person arrives, so it must cover their wait, as a draft made here does.
          Publish shortly before the start: that wait is unpaid, and counts in the time by which
          Prolific judges your reward.
        </Alert>
      )}
      {!connected && (
        <Form secondary action={actions.connect} submit="Connect" className="max-w-xl space-y-2">
          <Field
            label="API token"
            hint="With one, Milliner creates the study there, approves and pays. It is stored encrypted, and every editor of this study can then spend your balance on it."
          >
            <input name="token" type="password" required autoComplete="off" className="input" />
          </Field>
        </Form>
      )}
      {connected && remoteId && (
        <p className="words text-sm">
          Linked to the Prolific study {remoteId}. Choose its filters and publish it there.
        </p>
      )}
      {connected && !remoteId && (
        <>
          {launched ? (
            <NewDraft about={about} places={places} create={actions.create} />
          ) : (
            <Alert>Connected. Launch the study, and then create its draft here.</Alert>
          )}
          <Disclosure title="I made the study on Prolific myself">
            <Form secondary action={actions.adopt} submit="Link it" className="max-w-xl space-y-2">
              <Field label="Its id or address">
                <input name="remoteId" required autoComplete="off" className="input" />
              </Field>
            </Form>
          </Disclosure>
        </>
      )}
      <Disclosure open={!connected} title="Setting it up by hand">
        <ByHand codes={codes} timeLimit={timeLimit} />
      </Disclosure>
      {connected && (
        <div className="flex flex-wrap gap-2">
          <ActionButton className="btn btn-small" action={actions.disconnect}>
            Forget the token
          </ActionButton>
        </div>
      )}
    </Section>
  );
}
