"use client";

import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { Disclosure } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";
import { shortenedTo } from "@/core/basics/text";
import type { GroupedWording, Grouping } from "@/core/contract/report";

interface Props {
  groupings: Grouping[];
  regroup(values: Values): Promise<Outcome>;
  reset(): Promise<Outcome>;
}

function Choice(props: { label: string; name: string; from: GroupedWording[] }): ReactNode {
  return (
    <Field label={props.label}>
      <select name={props.name} required defaultValue="" className="input">
        <option value="" disabled>
          Choose an option
        </option>
        {props.from
          .toSorted((a, b) => a.label.localeCompare(b.label, "en"))
          .map(({ ref, label, discussions }) => (
            <option key={ref} value={ref}>
              {shortenedTo(label, 80)} ({discussions})
            </option>
          ))}
      </select>
    </Field>
  );
}

function OneQuestion({ question, options, regroup }: Grouping & Pick<Props, "regroup">): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-3">
      <legend className="words font-medium text-sm">{question}</legend>
      {options
        .filter((wordings) => wordings.length > 1)
        .map((wordings) => (
          <ul key={wordings[0]?.ref} className="space-y-1 rounded-lg border p-2 text-sm">
            {wordings.map(({ ref, label }) => (
              <li key={ref} className="flex flex-wrap items-center justify-between gap-2">
                <span className="words min-w-0 flex-1">{label}</span>
                <ActionButton className="btn btn-small" action={() => regroup({ wording: ref })}>
                  Set apart<span className="sr-only">: {label}</span>
                </ActionButton>
              </li>
            ))}
          </ul>
        ))}
      {options.length > 1 && (
        // A new grouping empties the form.
        <Form
          key={options.map(({ length }) => length).join()}
          secondary
          action={regroup}
          submit="Join"
        >
          <Choice label="This option" name="wording" from={options.flat()} />
          <Choice
            label="Is the same as"
            name="sameAs"
            from={options.flatMap((wordings) => wordings.slice(0, 1))}
          />
        </Form>
      )}
    </fieldset>
  );
}

export function GroupingEditor({ groupings, regroup, reset }: Props): ReactNode {
  const editable = groupings.filter(({ options }) => options.flat().length > 1);
  if (editable.length === 0) return null;
  return (
    <Disclosure title="Correct the grouping">
      {editable.map((grouping) => (
        <OneQuestion key={grouping.question} {...grouping} regroup={regroup} />
      ))}
      {groupings.some(({ corrected }) => corrected) && (
        <ActionButton
          className="btn btn-danger"
          action={reset}
          confirm="Undo every correction to the grouping, for all questions?"
        >
          Undo all corrections
        </ActionButton>
      )}
    </Disclosure>
  );
}
