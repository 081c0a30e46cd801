"use client";

import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { Result } from "@/components/ui/form";
import { NumberInput } from "@/components/ui/number-input";
import { useAction } from "@/components/ui/use-action";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Amendable } from "@/core/study/amendable";

interface Props {
  fields: (Amendable & { label: string })[];
  amend(input: object): Promise<Outcome<number>>;
}

export function AmendForm({ fields, amend }: Props): ReactNode {
  const [field, setField] = useState(fields[0]?.field ?? "");
  // By field, what has been typed and what it was typed over. Looking at another field loses nothing.
  const [edits, setEdits] = useState<
    Record<string, { value: string | number | null; was?: string } | undefined>
  >({});
  const [reason, setReason] = useState("");
  const { pending, outcome, run } = useAction<string>();
  const { value: current = "", isNumber } = fields.find((each) => each.field === field) ?? {};
  const { value = isNumber ? Number(current) || null : current, was = current } =
    edits[field] ?? {};
  const setValue = (next: string | number | null): void =>
    setEdits({ ...edits, [field]: { value: next, was } });
  const submit = async (): Promise<Outcome<string>> => {
    if (Number.isNaN(value)) return fail("Enter a number.");
    if (!reason.trim()) return fail("Say why, for whoever reads the dataset.");
    const made = await amend({ field, value, was, reason });
    if (!made.ok) {
      // The researcher has now been told of a colleague's change, so a second try may overwrite it.
      if (made.code === "conflict") setEdits({ ...edits, [field]: { value } });
      return made;
    }
    setEdits({ ...edits, [field]: undefined });
    setReason("");
    return succeed(`Amendment ${made.value} is in force.`);
  };
  return (
    <form
      className="max-w-2xl space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (!pending) run(submit);
      }}
    >
      <Field label="What to change">
        <select className="input" value={field} onChange={({ target }) => setField(target.value)}>
          {fields.map((each) => (
            <option key={each.field} value={each.field}>
              {each.label}
            </option>
          ))}
        </select>
      </Field>
      <Field key={field} label="New value">
        {isNumber ? (
          <NumberInput value={value as number | null} onChange={setValue} />
        ) : (
          <textarea
            dir="auto"
            rows={8}
            className="input"
            value={String(value)}
            onChange={({ target }) => setValue(target.value)}
          />
        )}
      </Field>
      <Field label="Why">
        <input
          className="input"
          maxLength={limits.reasonChars}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
      </Field>
      <Result outcome={outcome} />
      <button type="submit" className="btn btn-primary" disabled={pending}>
        Amend
      </button>
    </form>
  );
}
