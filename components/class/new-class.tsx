"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { EngineNote } from "@/components/console/discussions/engine-note";
import {
  type LanguageChoice,
  LanguageField,
} from "@/components/console/discussions/language-field";
import { Check, Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { MarkdownField, type UploadPicture } from "@/components/ui/markdown-field";
import { NumberInput } from "@/components/ui/number-input";
import { Disclosure } from "@/components/ui/page";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome } from "@/core/basics/outcome";
import { ClassNameField } from "./class-name-field";

interface Props {
  languages: LanguageChoice[];
  /** The name of the default model, if there is one. */
  model?: string;
  create(form: object): Promise<Outcome<unknown>>;
  upload: UploadPicture;
}

interface Topic {
  key: number;
  question: string;
  material: string;
}

export function NewClass({ languages, model, create, upload }: Props): ReactNode {
  const [topics, setTopics] = useState<Topic[]>([{ key: 0, question: "", material: "" }]);
  const [withoutModel, setWithoutModel] = useState(false);
  const edit = (key: number, change: Partial<Topic>): void =>
    setTopics((all) => all.map((topic) => (topic.key === key ? { ...topic, ...change } : topic)));
  const add = (): void =>
    setTopics((all) => [...all, { key: (all.at(-1)?.key ?? 0) + 1, question: "", material: "" }]);
  const submit = async (values: Values): Promise<Outcome<unknown>> => {
    const [least, most] = [Number(values.least), Number(values.most)];
    if (least > most) return fail("The smallest group cannot be larger than the largest.");
    return create({
      name: values.name,
      questions: topics.filter(({ question, material }) => question.trim() || material.trim()),
      groupSize: `${least}-${most}`,
      minutes: Number(values.minutes),
      regroup: Boolean(values.regroup),
      ownNames: Boolean(values.ownNames),
      shareOptions: Boolean(values.shareOptions),
      consent: values.consent,
      language: values.language,
      withoutModel,
    });
  };
  return (
    <Form action={submit} submit="Get the link and QR code">
      {topics.map(({ key, question, material }, index) => (
        <div key={key}>
          <div className="flex items-end gap-2">
            <div className="flex-1">
              <Field label={`Question ${index + 1}`}>
                <input
                  // biome-ignore lint/a11y/noAutofocus: typing a question is all that this page is for
                  autoFocus
                  required={index === 0 || Boolean(material.trim())}
                  maxLength={limits.questionChars}
                  placeholder={index === 0 ? "Should the town close its centre to cars?" : ""}
                  className="input min-h-11 sm:text-base"
                  value={question}
                  onChange={({ target }) => edit(key, { question: target.value })}
                />
              </Field>
            </div>
            {topics.length > 1 && (
              <button
                type="button"
                className="btn btn-quiet min-h-11"
                aria-label={`Remove question ${index + 1}`}
                onClick={() => setTopics(topics.filter((topic) => topic.key !== key))}
              >
                <X />
              </button>
            )}
          </div>
          <Disclosure title="Add material">
            <Field
              label={`Material for question ${index + 1}`}
              hint="Everyone reads it first, and has it beside the chat."
            >
              <MarkdownField
                value={material}
                maxLength={limits.promptChars}
                onChange={(text) => edit(key, { material: text })}
                upload={upload}
              />
            </Field>
          </Disclosure>
        </div>
      ))}
      {topics.length < limits.studyRounds && (
        <button type="button" className="btn" onClick={add}>
          <Plus /> Add a question
        </button>
      )}
      <div className="grid grid-cols-2 items-end gap-3 sm:grid-cols-3">
        <Field label="Smallest group">
          <NumberInput name="least" required defaultValue={4} min={1} max={limits.roomPeople} />
        </Field>
        <Field label="Largest group">
          <NumberInput name="most" required defaultValue={5} min={1} max={limits.roomPeople} />
        </Field>
        <Field label="Minutes a question">
          <NumberInput
            name="minutes"
            required
            defaultValue={10}
            min={0.1}
            max={limits.roomMinutes}
          />
        </Field>
      </div>
      <ClassNameField />
      <div>
        <Check name="ownNames" defaultChecked label="People use their own names" />
        <Check
          name="shareOptions"
          label="The facilitator may bring each group one option from the others"
        />
        {topics.length > 1 && (
          <Check name="regroup" label="Mix the groups afresh for each question" />
        )}
      </div>
      <Disclosure title="More choices">
        <LanguageField languages={languages} />
        <Field label="Consent" hint="If you write one, people must agree to it before they join.">
          <textarea name="consent" rows={3} maxLength={limits.promptChars} className="input" />
        </Field>
        {model && (
          <Check
            label="Send nothing to the model, and use the built-in rules"
            checked={withoutModel}
            onChange={({ target }) => setWithoutModel(target.checked)}
          />
        )}
      </Disclosure>
      <EngineNote engine={model && !withoutModel ? "model" : "rules"} model={model} />
    </Form>
  );
}
