import type { Phase } from "@/core/events";
import { nameOf, type Post, type RoomState } from "@/core/state";
import { words } from "@/core/text";
import type { TurnRecord } from "@/core/turn";
import { isQuestion } from "../facilitation/reading";

export interface Measures {
  peoplePosts: number;
  peopleWords: number;
  ownPosts: number;
  ownWords: number;
  longestSilenceSec: number;
  questions: number;
  answered: number;
  voices: Record<Phase, string[]>;
  calls: number;
  failures: string[];
  promptTokens: number;
  completionTokens: number;
  costUsd: number;
  /** Recorded posts that the room's rate limit turned away. */
  refused: number;
}

export function phaseAt(room: RoomState, seq: number): Phase {
  const change = room.notices.findLast(
    (event) => event.type === "phase-changed" && event.seq < seq,
  );
  return change?.type === "phase-changed" ? change.phase : "divergent";
}

const sum = <T>(items: T[], of: (item: T) => number): number =>
  items.reduce((total, item) => total + of(item), 0);

export function measure(room: RoomState, turns: TurnRecord[]): Omit<Measures, "refused"> {
  const people = room.posts.filter(({ kind }) => kind === "person");
  const own = room.posts.filter(({ kind, withheld }) => kind === "facilitator" && !withheld);
  const wordsIn = (posts: Post[]): number => sum(posts, ({ text = "" }) => words(text).length);
  const times = [room.startedAt, ...room.posts.map(({ at }) => at), room.closed?.at ?? 0];
  const questions = people.filter((post) => isQuestion(room, post));
  const lastAnswered = own.reduce((last, { replyTo = 0 }) => Math.max(last, replyTo), 0);
  const voices = (phase: Phase): string[] =>
    own
      .filter(({ seq }) => phaseAt(room, seq) === phase)
      .map(({ voice }) => nameOf(room, voice?.agent ?? "") ?? "");
  return {
    peoplePosts: people.length,
    peopleWords: wordsIn(people),
    ownPosts: own.length,
    ownWords: wordsIn(own),
    longestSilenceSec:
      times.reduce((most, at, i) => Math.max(most, at - (times[i - 1] ?? at)), 0) / 1000,
    questions: questions.length,
    answered: questions.filter(({ seq, reactions }) => seq <= lastAnswered || reactions).length,
    voices: { divergent: voices("divergent"), convergent: voices("convergent") },
    calls: sum(turns, ({ calls }) => calls.length),
    failures: turns.flatMap(({ outcome, detail }) =>
      outcome === "failed" ? (detail?.split(":")[0] ?? []) : [],
    ),
    promptTokens: sum(turns, (turn) => turn.promptTokens),
    completionTokens: sum(turns, (turn) => turn.completionTokens),
    costUsd: sum(turns, (turn) => turn.costUsd),
  };
}

function counted(items: string[]): string {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return (
    [...counts]
      .sort((a, b) => b[1] - a[1])
      .map(([item, count]) => `${item} ${count}`)
      .join(", ") || "none"
  );
}

/** The rows of the table that follows a replay or a preview. */
export function summarise(all: Measures[]): [label: string, value: string][] {
  type Count = {
    [Key in keyof Measures]: Measures[Key] extends number ? Key : never;
  }[keyof Measures];
  const total = (key: Count): number => sum(all, (each) => each[key]);
  const share = (own: number, others: number): string =>
    `${((100 * own) / (own + others || 1)).toFixed(1)}% (${own} of ${own + others})`;
  const perPost = (total("calls") / (total("peoplePosts") || 1)).toFixed(2);
  const rows: [string, string][] = [
    ["Discussions", String(all.length)],
    ["Facilitator's share of posts", share(total("ownPosts"), total("peoplePosts"))],
    ["Facilitator's share of words", share(total("ownWords"), total("peopleWords"))],
    [
      "Longest silence",
      `${all.reduce((most, each) => Math.max(most, each.longestSilenceSec), 0).toFixed(0)} s`,
    ],
    ["Questions answered", `${total("answered")} of ${total("questions")}`],
    ["Posts while divergent", counted(all.flatMap(({ voices }) => voices.divergent))],
    ["Posts while convergent", counted(all.flatMap(({ voices }) => voices.convergent))],
    ["Model calls", `${total("calls")} (${perPost} a person's post)`],
    ["Failed turns", counted(all.flatMap(({ failures }) => failures))],
    ["Tokens", `${total("promptTokens")} in, ${total("completionTokens")} out`],
    ["Cost", `$${total("costUsd").toFixed(4)}`],
  ];
  return total("refused") > 0
    ? [...rows, ["Posts refused as too fast", String(total("refused"))]]
    : rows;
}
