"use client";

import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import type { HiddenName } from "@/core/contract/moderation";

interface Props {
  names: HiddenName[];
  show(input: object): Promise<Outcome<unknown>>;
}

/** The flagged names that the host has hidden, each with a way to undo that. */
export function HiddenNames({ names, show }: Props): ReactNode {
  return names.map(({ flag, name }) => (
    <div key={flag} className="flex flex-wrap items-center gap-2 text-sm">
      <span className="words min-w-0">
        <span className="text-soft">Hidden name:</span> <bdi>{name}</bdi>
      </span>
      <ActionButton className="btn btn-small" action={() => show({ flag })}>
        Show the name again
      </ActionButton>
    </div>
  ));
}
