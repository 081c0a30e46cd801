import { CalendarClock, Clock, type LucideIcon, MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import type { About } from "@/core/contract/screens";
import { StartTime } from "./start-time";

type Say = (
  key: "format" | "classFormat" | "time" | "starts",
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
  about: { summary, groupSize, largestGroup, minutes, waitMinutes, startsAt },
  language,
  say,
}: {
  about: About;
  language: string;
  say: Say;
}): ReactNode {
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
      <Fact Icon={MessagesSquare}>
        {largestGroup && largestGroup > 1
          ? say("classFormat", {})
          : say("format", { others: groupSize - 1 })}
      </Fact>
      <Fact Icon={Clock}>{say("time", { minutes, waitMinutes })}</Fact>
    </div>
  );
}
