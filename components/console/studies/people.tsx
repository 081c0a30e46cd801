"use client";

import { type ReactNode, useState } from "react";
import { personName } from "@/components/console/person-name";
import { inWords } from "@/components/console/status-tag";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { Empty, Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { When } from "@/components/ui/when";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import { succeed } from "@/core/basics/outcome";
import type { PersonRow } from "@/core/contract/monitor";
import { endings } from "@/core/study/endings";

type Act<More = object> = (input: { participant: string } & More) => Promise<Outcome>;

interface PeopleActions {
  remove: Act;
  reinstate: Act;
  withdraw(input: { participant: string; giveUpPay?: boolean }): Promise<Outcome<unknown>>;
  setEnding: Act<{ ending?: string }>;
  reply: Act<{ text?: string }>;
}

/** Kept apart from the table, whose rows shift as people arrive, so that an act always reaches the person named. */
function Manage({
  person,
  actions,
  onClose,
}: {
  person: PersonRow;
  actions: PeopleActions;
  onClose(): void;
}): ReactNode {
  const { id: participant, status } = person;
  const told =
    (words: string) =>
    (outcome: Outcome): Outcome<unknown> =>
      outcome.ok ? succeed(words) : outcome;
  return (
    <Dialog title={personName(person)} closeLabel="Close" onClose={onClose}>
      <div className="space-y-4">
        <Form
          secondary
          clears
          submit="Send"
          className="space-y-2"
          action={({ text }) => actions.reply({ participant, text }).then(told("Sent."))}
        >
          <Field label="Private message">
            <input
              name="text"
              required
              maxLength={limits.reasonChars}
              autoComplete="off"
              className="input"
            />
          </Field>
        </Form>
        <Form
          secondary
          submit="Set the ending"
          className="space-y-2 border-t pt-4"
          action={({ ending }) =>
            actions.setEnding({ participant, ending }).then(told("The ending is set."))
          }
        >
          <Field
            label="Ending"
            hint={`Now: ${inWords(status).toLowerCase()}. This ends the study for them, and their page shows that ending's code.`}
          >
            <select name="ending" required defaultValue="" className="input">
              <option value="" disabled>
                Choose…
              </option>
              {endings
                .filter((ending) => ending !== "withdrawn")
                .map((ending) => (
                  <option key={ending} value={ending}>
                    {inWords(ending)}
                  </option>
                ))}
            </select>
          </Field>
        </Form>
        <div className="flex flex-wrap gap-2 border-t pt-4">
          <ActionButton
            className="btn btn-danger"
            confirm={`Erase the text, answers and ids of ${personName(person)}? If they are owed pay, their outside id stays under Pay until you settle it. This cannot be undone.`}
            action={() => actions.withdraw({ participant })}
          >
            Erase
          </ActionButton>
          <ActionButton
            className="btn btn-danger"
            confirm={`Has ${personName(person)} asked to give up their pay, so that their outside id goes at once too? This cannot be undone.`}
            action={() => actions.withdraw({ participant, giveUpPay: true })}
          >
            Erase, and give up their pay
          </ActionButton>
        </div>
      </div>
    </Dialog>
  );
}

export function People({
  people,
  find,
  actions,
}: {
  people: PersonRow[];
  find: string;
  actions?: PeopleActions;
}): ReactNode {
  const [managed, setManaged] = useState<PersonRow>();
  const current = people.find(({ id }) => id === managed?.id) ?? managed;
  const tools = (person: PersonRow): ReactNode => {
    const { id: participant, status, mayReinstate } = person;
    if (!actions || status === "withdrawn") return "";
    return (
      <div key={participant} className="flex flex-wrap gap-1">
        {status === "active" && (
          <ActionButton
            className="btn btn-small"
            confirm={`Remove ${personName(person)} from the study? If too few are then left in their group, it ends for the others too.`}
            action={() => actions.remove({ participant })}
          >
            Remove
          </ActionButton>
        )}
        {mayReinstate && (
          <ActionButton
            className="btn btn-small"
            confirm={`Let ${personName(person)} carry on from “${person.step}”? That takes a place. If their group has ended or gone on, they skip to their last pages, and earn the full reward.`}
            action={() => actions.reinstate({ participant })}
          >
            Reinstate
          </ActionButton>
        )}
        <button type="button" className="btn btn-small" onClick={() => setManaged(person)}>
          More…
        </button>
      </div>
    );
  };
  return (
    <Section id="people" title="People" hint="The latest to arrive. Search to find anyone else.">
      <form className="flex max-w-md gap-2">
        <input
          name="find"
          defaultValue={find}
          aria-label="Id or roster name"
          placeholder="Id or roster name"
          className="input"
        />
        <button type="submit" className="btn shrink-0">
          Find
        </button>
      </form>
      {people.length === 0 ? (
        <Empty>
          {find
            ? "Nobody has that id or name."
            : "Nobody has arrived yet. The link is on the overview."}
        </Empty>
      ) : (
        <Table
          label="People"
          head={["Who", "Status", "Step", "Arrived", "Actions"]}
          rows={people.map((person) => [
            <div key="who" className="words min-w-36">
              {personName(person)}
              <span className="block text-soft text-xs">{person.id}</span>
            </div>,
            person.leftBehind && person.status === "active"
              ? "Finishing alone"
              : inWords(person.status),
            person.step,
            <When key="at" at={new Date(person.arrivedAt)} />,
            tools(person),
          ])}
        />
      )}
      {actions && current && current.status !== "withdrawn" && (
        <Manage person={current} actions={actions} onClose={() => setManaged(undefined)} />
      )}
    </Section>
  );
}
