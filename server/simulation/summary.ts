import { sum } from "simple-statistics";
import { costInWords } from "@/core/contract/spending";
import type { Phase } from "@/core/room/events";
import { faults } from "@/core/room/faults";
import type { Measures } from "@/server/analysis/measures";

export interface Replay extends Measures {
  /** Recorded posts that the room's rate limit turned away. */
  refused: number;
  /** Calls to a model with no prices. */
  uncounted: number;
}

function counted(items: string[], between = " "): string {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return (
    [...counts]
      .sort((a, b) => b[1] - a[1])
      .map(([item, count]) => `${item}${between}${count}`)
      .join(", ") || "none"
  );
}

/** The rows of the table that follows a replay or a preview. */
export function summarise(all: Replay[]): [label: string, value: string][] {
  type Count = { [Key in keyof Replay]: Replay[Key] extends number ? Key : never }[keyof Replay];
  const total = (key: Count): number => sum(all.map((each) => each[key]));
  const voices = (wanted: Phase): string[] =>
    all.flatMap((each) =>
      each.voices.filter(({ phase }) => phase === wanted).map(({ agent }) => agent),
    );
  const share = (own: number, others: number): string =>
    own + others > 0
      ? `${((100 * own) / (own + others)).toFixed(1)}% (${own} of ${own + others})`
      : "No data";
  const perPost =
    total("peoplePosts") > 0
      ? ` (${(total("calls") / total("peoplePosts")).toFixed(2)} a person's post)`
      : "";
  const rows: [string, string][] = [
    ["Discussions", String(all.length)],
    ["Facilitator's share of posts", share(total("ownPosts"), total("peoplePosts"))],
    ["Facilitator's share of words", share(total("ownWords"), total("peopleWords"))],
    [
      "Longest silence",
      `${all.reduce((most, each) => Math.max(most, each.longestSilenceSec), 0).toFixed(0)} s`,
    ],
    ["Questions answered", `${total("answered")} of ${total("questions")}`],
    ["Posts while divergent", counted(voices("divergent"))],
    ["Posts while convergent", counted(voices("convergent"))],
    ["Model calls", `${total("calls")}${perPost}`],
    [
      "Failed turns",
      counted(
        all.flatMap(({ failures }) => failures.map((fault) => faults[fault])),
        ": ",
      ),
    ],
    ["Tokens", `${total("promptTokens")} in, ${total("completionTokens")} out`],
    [
      "Cost",
      costInWords({ calls: total("calls"), uncounted: total("uncounted"), usd: total("costUsd") }),
    ],
  ];
  return total("refused") > 0
    ? [...rows, ["Posts refused as too fast", String(total("refused"))]]
    : rows;
}
