"use client";

import { type ReactNode, useEffect, useState } from "react";

/** A time in the reader's own zone, which the server does not know. */
export function useLocalTime(at: Date): string {
  const iso = at.toISOString();
  const [local, setLocal] = useState<string>();
  useEffect(
    () => setLocal(new Date(iso).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
    [iso],
  );
  return local ?? iso.slice(0, 10);
}

export function When({ at }: { at: Date }): ReactNode {
  return (
    <time dateTime={at.toISOString()} className="whitespace-nowrap">
      {useLocalTime(at)}
    </time>
  );
}
