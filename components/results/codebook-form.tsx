"use client";

import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import type { Code } from "@/core/contract/coding";

interface Props {
  codebook: Code[];
  /** The sentences of the design's private briefs. */
  briefed: string[];
  save(values: Values): Promise<Outcome<string>>;
}

export function CodebookForm({ codebook, briefed, save }: Props): ReactNode {
  const written = (wanted: Code["kind"]): string =>
    codebook
      .filter(({ kind }) => kind === wanted)
      .map(({ name, definition }) => (definition ? `${name}: ${definition}` : name))
      .join("\n");
  const [facts, setFacts] = useState(written("fact"));
  const addBriefs = (): void =>
    setFacts([...new Set([...facts.split("\n"), ...briefed])].filter(Boolean).join("\n"));
  return (
    <Form secondary action={save} submit="Save the codebook">
      <Field label="Codes" hint="One a line: its name, a colon, and what it means.">
        <textarea
          name="codes"
          rows={4}
          className="input"
          defaultValue={written("code")}
          placeholder="Challenge: questions or disputes what someone else said"
        />
      </Field>
      <Field
        label="Private facts"
        hint="One a line. Results then shows which were shared. They are sent to the model."
      >
        <textarea
          name="facts"
          rows={4}
          className="input"
          value={facts}
          onChange={({ target }) => setFacts(target.value)}
        />
      </Field>
      {briefed.length > 0 && (
        <button type="button" className="btn btn-quiet me-2" onClick={addBriefs}>
          Add the briefs' sentences
        </button>
      )}
    </Form>
  );
}
