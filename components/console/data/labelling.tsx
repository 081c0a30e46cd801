import Link from "next/link";
import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";
import { clockTime } from "@/core/basics/text";
import {
  type Excerpt,
  effects,
  type Label,
  type LabellingView,
  patterns,
  timings,
} from "@/core/contract/labels";

export function Talk({ excerpt }: { excerpt: Excerpt }): ReactNode {
  const { question, percentGone, lines } = excerpt;
  const judgedAt = lines.findIndex(({ judged }) => judged);
  return (
    <>
      {question && (
        <p className="words font-medium" dir="auto">
          {question}
        </p>
      )}
      <ol aria-label="The talk around it" className="space-y-1">
        {lines.map(({ speaker, text, offsetSec, judged }, index) => (
          <li
            // biome-ignore lint/suspicious/noArrayIndexKey: a line is known only by its place
            key={index}
            className={`rounded-lg border px-3 py-1.5 ${judged ? "border-accent bg-tint" : "border-transparent"}`}
          >
            <p className="flex flex-wrap gap-x-2 text-soft text-xs">
              <span className="font-medium text-ink">{speaker}</span>
              {judged
                ? `The post to label, with about ${percentGone}% of the time gone`
                : `${clockTime(1000 * Math.abs(offsetSec))} ${index < judgedAt ? "before" : "after"}`}
            </p>
            <p className="words overflow-y-clip whitespace-pre-wrap" dir="auto">
              {text}
            </p>
          </li>
        ))}
      </ol>
    </>
  );
}

interface ChoiceProps {
  legend: string;
  name: string;
  choices: Record<string, string>;
  chosen?: string;
}

export function Choice({ legend, name, choices, chosen }: ChoiceProps): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-sm">{legend}</legend>
      <div className="flex flex-wrap gap-2">
        {Object.entries(choices).map(([value, title]) => (
          <label
            key={value}
            className="btn cursor-pointer has-checked:border-accent has-checked:bg-tint"
          >
            <input
              type="radio"
              required
              name={name}
              value={value}
              defaultChecked={value === chosen}
            />
            {title}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function PatternOptions(): ReactNode {
  return Object.entries({ "": "No pattern", ...patterns }).map(([value, title]) => (
    <option key={value} value={value}>
      {title}
    </option>
  ));
}

interface FormProps {
  label?: Label;
  save(values: Values): Promise<Outcome<unknown>>;
}

export function LabelForm({ label, save }: FormProps): ReactNode {
  return (
    <Form action={save} submit={label ? "Change the label" : "Save and go on"}>
      <div className="flex flex-wrap gap-x-8 gap-y-3 border-t pt-3">
        <Choice
          legend="For the group, it was"
          name="effect"
          choices={effects}
          chosen={label?.effect}
        />
        <Choice
          legend="At that moment, it was"
          name="timing"
          choices={timings}
          chosen={label?.timing}
        />
        <Field label="Its pattern, if it has one">
          <select name="pattern" defaultValue={label?.pattern} className="input">
            <PatternOptions />
          </select>
        </Field>
      </div>
    </Form>
  );
}

export function LabelProgress({ view, base }: { view: LabellingView; base: string }): ReactNode {
  const { total, progress, recent } = view;
  return (
    <Section title="Progress" hint="You see only your own labels here.">
      <ul className="space-y-2 text-sm">
        {progress.map(({ name, done }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two researchers can have the same name
          <li key={index}>
            <p className="flex justify-between gap-2">
              <span className="words">{index === 0 ? "You" : name}</span>
              <span className="shrink-0 tabular-nums">
                {done} of {total}
              </span>
            </p>
            <div aria-hidden className="mt-1 h-1.5 rounded-full bg-sunken">
              <div
                className="h-full rounded-full bg-accent"
                style={{ width: `${(100 * done) / total}%` }}
              />
            </div>
          </li>
        ))}
      </ul>
      <form action={base} className="flex items-end gap-2">
        <Field label="Go to number">
          <input name="number" type="number" required min={1} max={total} className="input" />
        </Field>
        <button type="submit" className="btn">
          Go
        </button>
      </form>
      {recent.length > 0 && (
        <div>
          <h3 className="font-medium text-sm">Your latest labels</h3>
          <ul className="text-sm">
            {recent.map(({ number, effect, timing }) => (
              <li key={number}>
                <Link
                  className="link inline-block py-1"
                  href={`${base}?number=${number}`}
                  prefetch={false}
                >
                  Number {number}: {effects[effect].toLowerCase()}, {timings[timing].toLowerCase()}
                </Link>
              </li>
            ))}
          </ul>
        </div>
      )}
    </Section>
  );
}
