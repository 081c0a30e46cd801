"use client";

import { type ReactNode, useState } from "react";
import { ActionButton, type Values } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import type { MaskEntry } from "@/core/contract/publishing";

interface Props {
  model: string;
  masks: MaskEntry[];
  ask(): Promise<Outcome<string[]>>;
  mask(values: Values): Promise<Outcome>;
}

export function Suggestions({ model, masks, ask, mask }: Props): ReactNode {
  const [phrases, setPhrases] = useState<string[]>();
  const open = phrases?.filter(
    (phrase) => !masks.some(({ text, kept }) => text === phrase && !kept),
  );
  const suggest = async (): Promise<Outcome<unknown>> => {
    const asked = await ask();
    if (asked.ok) setPhrases(asked.value);
    return asked;
  };
  return (
    <div className="flex flex-wrap items-center gap-2 rounded-lg border border-dashed p-3 text-sm">
      <p className="hint min-w-0 flex-1 basis-56">
        {!open
          ? `${model} can suggest masks. It is sent this page's texts as they would be published, answers included.`
          : open.length === 0
            ? `${model} suggests nothing more on this page. It can miss things.`
            : `Suggested by ${model}. Nothing is masked until you choose it.`}
      </p>
      <ActionButton className="btn btn-small" action={suggest}>
        Suggest masks
      </ActionButton>
      <div className="flex w-full flex-wrap gap-2 empty:hidden">
        {open?.map((text) => (
          <ActionButton
            key={text}
            className="btn btn-small words h-auto"
            action={() => mask({ text })}
          >
            Mask “{text}”
          </ActionButton>
        ))}
      </div>
    </div>
  );
}
