"use client";

import { type ReactNode, useEffect, useState } from "react";

/** A time in the reader's own zone, which the server does not know. */
export function When({ at }: { at: Date }): ReactNode {
  const iso = at.toISOString();
  const [local, setLocal] = useState<string>();
  useEffect(
    () => setLocal(new Date(iso).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })),
    [iso],
  );
  return (
    <time dateTime={iso} className="whitespace-nowrap">
      {local ?? iso.slice(0, 10)}
    </time>
  );
}
