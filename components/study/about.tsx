import { Clock, MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import type { About } from "@/core/contract/screens";

type Say = (key: "format" | "classFormat" | "time", values: Record<string, number>) => string;

/** What the study is and how long it takes, for the first screen. */
export function AboutStudy({
  about: { summary, groupSize, largestGroup, minutes, waitMinutes },
  say,
}: {
  about: About;
  say: Say;
}): ReactNode {
  const facts = [
    [
      MessagesSquare,
      largestGroup && largestGroup > 1
        ? say("classFormat", {})
        : say("format", { others: groupSize - 1 }),
    ],
    [Clock, say("time", { minutes, waitMinutes })],
  ] as const;
  return (
    <div className="space-y-2 rounded-lg bg-page p-3">
      {summary && (
        <p dir="auto" className="words">
          {summary}
        </p>
      )}
      {facts.map(([Icon, text]) => (
        <p key={text} className="hint flex gap-2">
          <Icon className="mt-0.5 size-4 shrink-0" /> {text}
        </p>
      ))}
    </div>
  );
}
