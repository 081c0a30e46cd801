"use client";

import { type ReactNode, useState } from "react";
import { Check, Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import type { UploadPicture } from "@/components/ui/markdown-field";
import { NumberInput } from "@/components/ui/number-input";
import { Disclosure } from "@/components/ui/page";
import { useUnsaved } from "@/components/ui/use-unsaved";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import { withoutBullet } from "@/core/basics/text";
import { DiscussionTask, type Written } from "./discussion-task";
import { EngineNote } from "./engine-note";
import { FacilitatorOptions } from "./facilitator-options";
import { type LanguageChoice, LanguageField } from "./language-field";

const empty: Written = {
  question: "",
  material: "",
  briefs: [],
  options: "",
  facilitatorBrief: "",
};

interface Props {
  account: string;
  facilitators: {
    ref: string;
    title: string;
    summary: string;
    model: "unused" | "optional" | "required";
    saved: boolean;
    replication?: boolean;
    program?: string;
    adjustable: boolean;
    canTailor: boolean;
  }[];
  languages: LanguageChoice[];
  /** The name of the default model, if there is one. */
  model?: string;
  create(form: object): Promise<Outcome<unknown>>;
  upload: UploadPicture;
}

export function NewDiscussion({
  facilitators,
  account,
  languages,
  model,
  create,
  upload,
}: Props): ReactNode {
  const [chosen, setChosen] = useState(facilitators[0]);
  const [rule, setRule] = useState("unanimity");
  const unsaved = useUnsaved(
    { key: `unsaved ${account} discussion`, storage: "sessionStorage" },
    empty,
  );
  const written = unsaved.value;
  // What was typed on an earlier visit must not be sent unseen.
  const [opened, setOpened] = useState(false);
  const { question: _, ...task } = written;
  if (!opened && Object.values(task).some(({ length }) => length > 0)) setOpened(true);
  const use = chosen?.model ?? "unused";
  const engine =
    use === "unused" ? "script" : model ? "model" : use === "optional" ? "rules" : "silent";
  const canBrief = engine === "model" || Boolean(chosen?.program);
  // Success leads to another page, so the draft is forgotten first, and kept again after a refusal.
  const send = async (form: object): Promise<Outcome<unknown>> => {
    unsaved.forget();
    const made = await create(form);
    if (!made.ok) unsaved.set(written);
    return made;
  };
  const submit = ({
    minutes,
    expected,
    topN = "3",
    board,
    earlyFinish,
    phasesHidden,
    tailor,
    ownNames,
    readsMaterial,
    ...rest
  }: Values): Promise<Outcome<unknown>> =>
    send({
      ...rest,
      ...written,
      facilitatorBrief: canBrief ? written.facilitatorBrief : "",
      options: written.options.split("\n").map(withoutBullet),
      readsMaterial: Boolean(readsMaterial),
      minutes: Number(minutes),
      expected: Number(expected),
      topN: Number(topN),
      board: Boolean(board),
      earlyFinish: Boolean(earlyFinish),
      phasesHidden: Boolean(phasesHidden),
      tailor: Boolean(tailor),
      ownNames: Boolean(ownNames),
    });
  return (
    <Form action={submit} submit="Create discussion">
      <Field label="Question">
        <input
          id="new-discussion"
          value={written.question}
          onChange={({ target }) => unsaved.set({ ...written, question: target.value })}
          required
          maxLength={limits.questionChars}
          placeholder="Where should we hold the team day?"
          className="input min-h-11 sm:text-base"
        />
      </Field>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-[8rem_8rem_1fr]">
        <Field label="Minutes">
          <NumberInput
            name="minutes"
            required
            defaultValue={20}
            min={0.1}
            max={limits.roomMinutes}
          />
        </Field>
        <Field label="People">
          <NumberInput name="expected" required defaultValue={3} min={1} max={limits.roomPeople} />
        </Field>
        <div className="col-span-2 sm:col-span-1">
          <Field label="Facilitator" hint={chosen?.summary}>
            <select
              name="facilitator"
              className="input"
              onChange={({ target }) =>
                setChosen(facilitators.find(({ ref }) => ref === target.value))
              }
            >
              <FacilitatorOptions choices={facilitators} />
            </select>
          </Field>
        </div>
      </div>
      <Check name="ownNames" label="People use their own names" />
      {chosen?.canTailor && model && (
        <div key={chosen.ref}>
          {/* A saved version's personas are its author's choice. */}
          <Check
            name="tailor"
            defaultChecked={!chosen.saved}
            label="Choose personas for my question"
          />
          <p className="ps-6 text-soft text-xs">
            The model picks three experts who suit it, which takes a moment. Untick this for the
            usual personas.
          </p>
        </div>
      )}
      <Disclosure title="Material, briefs and fixed options" open={opened || undefined}>
        <DiscussionTask
          written={written}
          onWrite={unsaved.set}
          upload={upload}
          canBrief={canBrief}
        />
      </Disclosure>
      <Disclosure title="More choices">
        <div className="grid gap-3 sm:grid-cols-3">
          <Field label="Decision rule">
            <select name="rule" className="input" onChange={({ target }) => setRule(target.value)}>
              <option value="unanimity">Everyone agrees</option>
              <option value="majority">A majority agrees</option>
              <option value="top-n">The top few</option>
            </select>
          </Field>
          {rule === "top-n" && (
            <Field label="Options to choose">
              <NumberInput name="topN" defaultValue={3} min={2} max={10} />
            </Field>
          )}
          {chosen?.adjustable && (
            <Field label="Who may adjust the AI">
              <select name="controlAccess" defaultValue="host" className="input">
                <option value="host">The host</option>
                <option value="anyone">Anyone</option>
                <option value="vote">A majority vote</option>
                <option value="nobody">Nobody</option>
              </select>
            </Field>
          )}
          <LanguageField languages={languages} />
        </div>
        <div>
          <Check name="board" defaultChecked label="Show the board of options" />
          <Check name="earlyFinish" defaultChecked label="The group may finish early" />
          {chosen?.ref !== "none" && <Check name="phasesHidden" label="Hide the phases" />}
        </div>
      </Disclosure>
      <EngineNote engine={chosen?.program ? "address" : engine} model={chosen?.program ?? model} />
    </Form>
  );
}
