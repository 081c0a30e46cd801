"use client";

import { type ReactNode, useEffect, useState } from "react";

/** A scheduled start in the reader's time zone. The server cannot know that, and gives it in UTC. */
export function StartTime({ at, language }: { at: number; language: string }): ReactNode {
  const [timeZone, setTimeZone] = useState<string | undefined>("UTC");
  useEffect(() => setTimeZone(undefined), []);
  const date = new Date(at);
  return (
    // The server's and the browser's libraries may space a date differently. The key replaces the server's text.
    <time
      key={timeZone}
      dateTime={date.toISOString()}
      className="block font-semibold text-ink"
      suppressHydrationWarning
    >
      {date.toLocaleString(language, {
        weekday: "long",
        year: "numeric",
        month: "long",
        day: "numeric",
        hour: "numeric",
        minute: "2-digit",
        timeZoneName: "short",
        timeZone,
      })}
    </time>
  );
}
