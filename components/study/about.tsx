import { CalendarClock, Clock, ListChecks, type LucideIcon, MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import type { About } from "@/core/contract/screens";
import { StartTime } from "./start-time";

type Say = (
  key: "format" | "classFormat" | "pagesFormat" | "maybeFormat" | "time" | "starts",
  values: Record<string, number>,
) => string;

function Fact({ Icon, children }: { Icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <p className="hint flex gap-2">
      <Icon className="mt-0.5 size-4 shrink-0" /> <span>{children}</span>
    </p>
  );
}

/** What the study is, when it starts and how long it takes, for the first screen. */
export function AboutStudy({
  about: { summary, groupSize, largestGroup, chat, minutes, waitMinutes, startsAt },
  language,
  say,
}: {
  about: About;
  language: string;
  say: Say;
}): ReactNode {
  const inClass = largestGroup !== undefined && largestGroup > 1;
  const usual = inClass ? "classFormat" : "format";
  const format = chat ? ({ never: "pagesFormat", maybe: "maybeFormat" } as const)[chat] : usual;
  return (
    <div className="space-y-2 rounded-lg bg-page p-3">
      {summary && (
        <p dir="auto" className="words">
          {summary}
        </p>
      )}
      {startsAt && (
        <Fact Icon={CalendarClock}>
          {say("starts", {})} <StartTime at={startsAt} language={language} />
        </Fact>
      )}
      <Fact Icon={chat === "never" ? ListChecks : MessagesSquare}>
        {say(format, { others: (inClass ? largestGroup : groupSize) - 1 })}
      </Fact>
      <Fact Icon={Clock}>{say("time", { minutes, waitMinutes })}</Fact>
    </div>
  );
}
