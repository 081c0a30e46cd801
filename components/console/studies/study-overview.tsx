import type { ReactNode } from "react";
import { CopyLink } from "@/components/ui/copy-link";
import { Check, Field } from "@/components/ui/field";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { NumberInput } from "@/components/ui/number-input";
import { Section } from "@/components/ui/page";
import type { PreviewUpload, Upload } from "@/components/ui/upload-form";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import { type GroupSize, sizeRange } from "@/core/study/group-size";
import { studyLink } from "@/core/study/link";
import { LocalOnly } from "./local-only";
import { RosterUpload } from "./roster-upload";
import { type Draft, RehearseIfSaved } from "./saved-design";

type Action<Input = Values> = (input: Input) => Promise<Outcome<unknown>>;

const sources = {
  open: "Anyone with this link can take part.",
  prolific:
    "This is the study URL for Prolific. Under Pay, Milliner can create the study there, or tell you how.",
  sona: "Paste it into SONA as the study URL.",
  lab: "Open it on each lab computer. People then type the code on their seat's card.",
} as const;

export function StudyLink({
  source,
  code,
  origin,
  localOnly,
}: {
  source: keyof typeof sources;
  code: string;
  origin: string;
  localOnly: boolean;
}): ReactNode {
  return (
    <Section title="Link for participants" hint={sources[source]}>
      <CopyLink label="Study link" url={studyLink(origin, code, source)} />
      {localOnly && <LocalOnly />}
    </Section>
  );
}

export function LabSeats({
  id,
  seats,
  preview,
  add,
}: {
  id: string;
  seats: { taken: boolean }[];
  preview: PreviewUpload;
  add: Action<Values | Upload>;
}): ReactNode {
  return (
    <Section
      title="Lab seats"
      hint={`${seats.length} seats, of which ${seats.filter(({ taken }) => taken).length} have been used.`}
    >
      {seats.length > 0 && (
        <div className="flex flex-wrap gap-2">
          <a className="btn" href={`/console/studies/${id}/seats`}>
            Cards to print
          </a>
          <a className="btn" href={`/console/studies/${id}/roster`}>
            Correct or remove seats
          </a>
        </div>
      )}
      <div className="space-y-5">
        <Form secondary clears action={add} submit="Add seats" className="max-w-xl space-y-3">
          <Field label="Number of blank seats" hint="For people whom you do not know in advance.">
            <NumberInput name="count" min={1} max={limits.studyPlaces} required />
          </Field>
        </Form>
        <RosterUpload
          hasUnusedSeats={seats.some(({ taken }) => !taken)}
          preview={preview}
          add={add}
        />
      </div>
    </Section>
  );
}

export function RehearsalForm({
  groupSize,
  player,
  promise = "",
  draft,
  rehearse,
  children,
}: {
  groupSize: GroupSize;
  /** The model that can play the people. */
  player?: string;
  /** What it would call, and what holds its cost. */
  promise?: string;
  draft?: Draft;
  rehearse: Action;
  /** The rehearsals so far. */
  children: ReactNode;
}): ReactNode {
  return (
    <Section
      title="Rehearse"
      hint={`Simulated people go through a copy of this study on a fast clock. ${promise}`}
    >
      <RehearseIfSaved draft={draft} rehearse={rehearse}>
        <div className="grid max-w-xl grid-cols-2 gap-3">
          <Field
            label="Participants"
            hint="Results gives intervals once each condition has five groups."
          >
            <NumberInput
              name="participants"
              min={1}
              max={limits.studyPlaces}
              defaultValue={8 * sizeRange(groupSize).max}
              required
            />
          </Field>
          <Field label="Dropouts (%)">
            <NumberInput name="dropoutPercent" min={0} max={100} defaultValue={0} required />
          </Field>
        </div>
        {player && (
          <Check
            name="played"
            label={`The model also plays the participants: ${player} reads, posts, votes and answers, at one call a turn or page`}
          />
        )}
      </RehearseIfSaved>
      {children}
    </Section>
  );
}

interface Member {
  access: string;
  account: { name: string; email: string };
}

export function Sharing({ members, share }: { members: Member[]; share: Action }): ReactNode {
  return (
    <Section
      title="Sharing"
      hint="Viewers can watch, and download the masked dataset. Editors can also run the study and see outside ids."
    >
      <ul className="divide-y">
        {members.map(({ access, account: { name, email } }) => (
          <li key={email} className="flex flex-wrap items-center gap-2 py-2">
            <span className="words flex-1">
              {name} <span className="hint">{email}</span>
            </span>
            <span className="tag">{access === "edit" ? "Editor" : "Viewer"}</span>
            <ActionButton
              className="btn btn-small"
              action={share.bind(null, { email, access: "none" })}
            >
              Stop sharing
            </ActionButton>
          </li>
        ))}
      </ul>
      <Form secondary clears action={share} submit="Share">
        <div className="grid max-w-xl gap-3 sm:grid-cols-[1fr_9rem]">
          <Field label="Their e-mail address">
            <input name="email" type="email" required className="input" />
          </Field>
          <Field label="As">
            <select name="access" className="input">
              <option value="view">Viewer</option>
              <option value="edit">Editor</option>
            </select>
          </Field>
        </div>
      </Form>
    </Section>
  );
}
