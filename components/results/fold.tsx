"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface Props {
  title: string;
  /** What it holds, such as "12 charts". */
  holds?: string;
  hint?: string;
  children: ReactNode;
}

/** One line of a list of contents, which opens in place. Nothing in it is drawn until then. */
export function Fold({ title, holds, hint, children }: Props): ReactNode {
  const [opened, setOpened] = useState(false);
  return (
    <details className="min-w-0 open:[&>summary>svg]:rotate-90" onToggle={() => setOpened(true)}>
      <summary className="flex min-h-11 items-center gap-2 font-medium text-sm">
        <ChevronRight className="size-4 shrink-0 text-soft" />
        <span className="flex-1">{title}</span>
        <span className="hint shrink-0 font-normal">{holds}</span>
      </summary>
      {opened && (
        <div className="space-y-3 pb-5">
          {hint && <p className="hint">{hint}</p>}
          {children}
        </div>
      )}
    </details>
  );
}
