"use client";

import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { NumberInput } from "@/components/ui/number-input";
import { Table } from "@/components/ui/table";
import type { Outcome } from "@/core/basics/outcome";
import type { CostedPower, SampleSizeView } from "@/core/contract/planning";
import { costInWords } from "@/core/contract/spending";
import type { StudyOutcome } from "@/core/study/analysis/outcomes";
import { assumptionsFor, assumptionsSchema } from "@/core/study/analysis-schema";

interface Props {
  saved: SampleSizeView;
  kind: StudyOutcome["kind"];
  workOut(values: object): Promise<Outcome<SampleSizeView | undefined>>;
  /** Only for a draft, and someone who may edit it. */
  adopt?(input: object): Promise<Outcome<unknown>>;
}

export function SampleSize({ saved, kind, workOut, adopt }: Props): ReactNode {
  const [shown, setShown] = useState(saved);
  const { sentence, assumed, planned, needed, broken, minutes, payPerHour, currency } = shown;
  const submit = async (values: object): Promise<Outcome<unknown>> => {
    const outcome = await workOut(values);
    if (outcome.ok && outcome.value) setShown(outcome.value);
    return outcome;
  };
  const adoptPlaces = async (places: number): Promise<Outcome<unknown>> => {
    const outcome = await adopt?.({ places, power: assumed });
    return outcome?.ok === false ? outcome : submit({ ...assumed, payPerHour });
  };
  const row = (label: string, { places, groups, power, pay, model }: CostedPower): ReactNode[] => [
    label,
    places.toLocaleString("en"),
    groups,
    `${Math.min(99, Math.round(100 * power))}%`,
    `${Math.round(pay).toLocaleString("en")} ${currency || "in your currency"}`,
    model ? costInWords(model) : "Not known",
  ];
  const { shape } = assumptionsSchema.unwrap();
  return (
    <>
      <p role="status" className="max-w-3xl font-medium">
        {sentence}
      </p>
      <Table
        label="Places, power and cost"
        head={["Size", "Places", "Groups in each condition", "Power", "Pay", "Model cost"]}
        rows={[row("As designed", planned), ...(needed ? [row("For 80% power", needed)] : [])]}
      />
      <p className="hint max-w-3xl">
        Power is the chance that a contrast's 95% interval excludes zero, if the effect is this
        large. These dropouts would end {Math.round(100 * broken)}% of groups. Pay is for {minutes}{" "}
        minutes a person, before waiting, bonuses and a platform's fee.
      </p>
      {adopt && needed && needed.places !== planned.places && (
        <div className="flex flex-wrap gap-2">
          <ActionButton action={() => adoptPlaces(needed.places)}>
            Put {needed.places} places and these assumptions in the design
          </ActionButton>
        </div>
      )}
      <Form secondary action={submit} submit="Work it out" className="space-y-3 border-t pt-3">
        <div className="grid max-w-3xl gap-3 sm:grid-cols-2">
          {assumptionsFor(kind).map((name) => {
            const { title = name, description } = shape[name].meta() ?? {};
            return (
              <Field key={name} label={title} hint={description}>
                <NumberInput name={name} defaultValue={assumed[name]} required />
              </Field>
            );
          })}
          <Field
            label={`Pay an hour${currency ? ` (${currency})` : ""}`}
            hint="Only for this sum. It starts as the design's pay for waiting."
          >
            <NumberInput name="payPerHour" min={0} defaultValue={payPerHour} required />
          </Field>
        </div>
      </Form>
    </>
  );
}
