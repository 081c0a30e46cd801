"use client";

import type { ReactNode } from "react";
import { Choice, PatternOptions } from "@/components/console/data/labelling";
import { Form, type Values } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import { type BlindPair, blindChoices } from "@/core/contract/compare";
import { TwoVersions } from "./two-versions";

interface Props {
  pair: BlindPair;
  save(judgement: object): Promise<Outcome<unknown>>;
}

const versionNames = ["first", "second"] as const;

export function BlindForm({ pair: { talk, versions, choice }, save }: Props): ReactNode {
  const send = ({ choice: chosen, ...named }: Values): Promise<Outcome<unknown>> =>
    save({
      choice: chosen,
      labels: Object.entries(named).map(([field, pattern]) => {
        const [version, post] = field.split(" ");
        return { version, post: Number(post), pattern };
      }),
    });
  return (
    <Form action={send} submit={choice ? "Change my judgement" : "Save and go on"}>
      <TwoVersions
        talk={talk}
        titles={[blindChoices.first, blindChoices.second]}
        versions={versions}
        under={({ number, patterns: [pattern] }, column) => (
          <select
            name={`${versionNames[column]} ${number}`}
            aria-label={`Pattern of post ${number} in version ${column + 1}`}
            defaultValue={pattern}
            className="input max-w-52"
          >
            <PatternOptions />
          </select>
        )}
      />
      <div className="border-t pt-3">
        <Choice
          legend="Which would this group have been better off with?"
          name="choice"
          choices={blindChoices}
          chosen={choice}
        />
      </div>
    </Form>
  );
}
