import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { Empty, Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";
import { type MaskEntry, maskKinds } from "@/core/contract/publishing";

interface Props {
  masks: MaskEntry[];
  mask(values: Values): Promise<Outcome>;
  keep(values: Values): Promise<Outcome>;
}

export function MaskList({ masks, mask, keep }: Props): ReactNode {
  return (
    <Section title="Masks">
      <Form secondary clears action={mask} submit="Add a mask" className="space-y-2">
        <Field label="Text to mask" hint="As whole words, whatever their letter case and accents.">
          <input name="text" required className="input" />
        </Field>
      </Form>
      {masks.length === 0 && <Empty>No address, link, number, id or known name was found.</Empty>}
      <ul aria-label="Masks" className="divide-y">
        {masks.map(({ text, kind, kept, found }) => (
          <li key={text} className="flex flex-wrap items-center gap-2 py-2 text-sm">
            <a
              className="words w-full hover:underline"
              href={`?search=${encodeURIComponent(text.toWellFormed())}`}
            >
              {text}
            </a>
            <span className="hint flex-1 text-xs">
              {maskKinds[kind]}
              {found > 0 && `, in ${found} ${found === 1 ? "text" : "texts"}`}
            </span>
            {found === 0 && <span className="tag bg-warn-tint text-warn">Matches nothing</span>}
            {kept && <span className="tag bg-warn-tint text-warn">Not masked</span>}
            <ActionButton
              className="btn btn-small"
              action={(kept ? mask : keep).bind(null, { text })}
            >
              {kept ? "Mask it" : "Undo the mask"}
            </ActionButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}
