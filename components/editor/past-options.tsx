import type { ReactNode } from "react";
import { useLocalTime } from "@/components/ui/when";
import type { PastDiscussion } from "@/core/contract/timeline";

function PastOption({ id, question, at, group, simulated }: PastDiscussion): ReactNode {
  const parts = [
    group,
    useLocalTime(new Date(at)),
    simulated && "simulated",
    question.slice(0, 60),
  ];
  return <option value={id}>{parts.filter(Boolean).join(" · ")}</option>;
}

/** Past discussions for a select, under the titles of their studies. */
export function PastOptions({ discussions }: { discussions: PastDiscussion[] }): ReactNode {
  return [...new Set(discussions.map(({ study }) => study))].map((title) => (
    <optgroup key={title ?? ""} label={title ?? "Single discussions"}>
      {discussions
        .filter(({ study }) => study === title)
        .map((each) => (
          <PastOption key={each.id} {...each} />
        ))}
    </optgroup>
  ));
}
