import { sum } from "simple-statistics";
import { comparable, wordCount } from "@/core/basics/text";
import { chosenOptions, labelSeqAt } from "@/core/room/board";
import type { Phase, RoomEvent } from "@/core/room/events";
import { runningTime } from "@/core/room/running-time";
import { type Post, type RoomState, whyUnheard } from "@/core/room/state";
import type { TurnView } from "@/core/room/turn";
import { shownText } from "@/core/room/words";
import { isQuestion } from "@/server/facilitation/toolkit/reading";
import { average, evenness, gini } from "./statistics";

type RecordedTurn = Omit<TurnView, "number">;

/** How far to look on each side of a facilitator's post. */
const balanceWindowMs = 120_000;
const backingWindowMs = 60_000;

export function phaseAt(room: RoomState, seq: number): Phase {
  const change = room.notices.findLast(
    (event) => event.type === "phase-changed" && event.seq < seq,
  );
  return change?.type === "phase-changed" ? change.phase : "divergent";
}

export function wordsIn(post: Post): number {
  return wordCount(post.text ?? "");
}

/** The facilitator's posts that participants saw. */
function ownPosts(room: RoomState): Post[] {
  return room.posts.filter((post) => post.kind === "facilitator" && !whyUnheard(post));
}

function balance(room: RoomState, people: Post[], own: Post[]) {
  const between = (from: number, to: number): number | undefined => {
    const posts = people.filter(({ at }) => at >= from && at < to);
    return gini(room.people.map(({ seat }) => posts.filter(({ by }) => by === seat).length));
  };
  const pairs = own
    .filter(({ cause }) => !["opening", "closing", "mention"].includes(cause?.trigger ?? ""))
    .map(({ at }) => [between(at - balanceWindowMs, at), between(at, at + balanceWindowMs)])
    .filter((pair) => !pair.includes(undefined));
  const counts = room.people.map(({ posts }) => posts);
  return {
    gini: gini(counts),
    evenness: evenness(counts),
    giniBefore: average(pairs.map(([before]) => before)),
    giniAfter: average(pairs.map(([, after]) => after)),
  };
}

/** Backing gained, less backing lost, by the options that a facilitator's post raised or named. */
function steering(room: RoomState, events: RoomEvent[], own: Post[]) {
  const backers = new Set<string>();
  const moves = events.flatMap((event) => {
    if (event.type !== "stance-set") return [];
    const key = `${event.option} ${event.by}`;
    const change = Number(event.stance === "back") - Number(backers.delete(key));
    if (event.stance === "back") backers.add(key);
    return { at: event.at, option: event.option, change };
  });
  const net = (option: number, from: number): number =>
    sum(
      moves
        .filter(
          (move) => move.option === option && move.at >= from && move.at < from + backingWindowMs,
        )
        .map(({ change }) => change),
    );
  const mentions = own.flatMap(({ seq, at, text = "", cause }) => {
    // Asking to confirm, and closing, name an option because it has won already.
    if (
      cause?.move === "confirm" ||
      cause?.trigger === "closing" ||
      at >= (room.decision?.at ?? Infinity)
    )
      return [];
    const said = comparable(text);
    const named = room.options.filter((option) => {
      const label = option.id < seq && shownText(room, labelSeqAt(option, seq));
      return option.post === seq || (label && said.includes(comparable(label)));
    });
    return named.map(({ id }) => ({ before: net(id, at - backingWindowMs), after: net(id, at) }));
  });
  const chosen = chosenOptions(room);
  return {
    chosenFromAi: average(chosen.map(({ origin }) => Number(origin === "ai"))),
    backingBefore: average(mentions.map(({ before }) => before)),
    backingAfter: average(mentions.map(({ after }) => after)),
  };
}

function answerTimes(room: RoomState, events: RoomEvent[], questions: Post[]): number[] {
  const answers = events.flatMap((event) => {
    if (event.type === "reacted" && event.agent)
      return { seq: event.seq, at: event.at, upTo: event.post };
    return event.type === "posted" && event.voice
      ? {
          seq: event.seq,
          at: event.at,
          upTo:
            event.cause?.trigger === "mention"
              ? (event.replyTo ?? 0)
              : event.voice.engine === "human"
                ? room.seq
                : 0,
        }
      : [];
  });
  return questions.flatMap(({ seq, at }) => {
    const answer = answers.find((each) => each.seq > seq && each.upTo >= seq);
    return answer ? (answer.at - at) / 1000 : [];
  });
}

export type Measures = ReturnType<typeof measure>;

/** The discussion with its times on the room's own clock, so that no figure counts a pause. */
function withoutPauses(room: RoomState, events: RoomEvent[]): [RoomState, RoomEvent[]] {
  if (!room.notices.some(({ type }) => type === "paused")) return [room, events];
  const ran = runningTime(room);
  const moved = <T extends { at: number }>(it: T): T => ({
    ...it,
    at: room.startedAt + ran(it.at),
  });
  const { posts, decision, closed } = room;
  return [
    {
      ...room,
      posts: posts.map(moved),
      decision: decision && moved(decision),
      closed: closed && moved(closed),
    },
    events.map(moved),
  ];
}

/** Every figure about one discussion, for the dataset, the results page and replay alike. */
export function measure(logged: RoomState, log: RoomEvent[], turns: RecordedTurn[]) {
  const [room, events] = withoutPauses(logged, log);
  // A post that was edited counts once, in its last wording.
  const people = room.posts.filter(
    ({ kind, withheld }) => kind === "person" && withheld?.why !== "edited",
  );
  const own = ownPosts(room);
  const questions = people.filter((post) => isQuestion(room, post));
  const answered = answerTimes(room, events, questions);
  const times = [room.startedAt, ...room.posts.map(({ at }) => at), room.closed?.at ?? 0];
  const covered = turns.filter(
    ({ engine, outcome, postSeq }) => engine === "model" && outcome !== "posted" && postSeq,
  );
  return {
    peoplePosts: people.length,
    peopleWords: sum(people.map(wordsIn)),
    ownPosts: own.length,
    ownWords: sum(own.map(wordsIn)),
    voices: own.map(({ seq, voice }) => ({
      agent: room.setup.agents.find(({ id }) => id === voice?.agent)?.name ?? "",
      phase: phaseAt(room, seq),
    })),
    longestSilenceSec:
      times.reduce((most, at, i) => Math.max(most, at - (times[i - 1] || at)), 0) / 1000,
    decidedSec: room.decision && (room.decision.at - room.startedAt) / 1000,
    pausedSec: ((logged.closed?.at ?? 0) - (room.closed?.at ?? 0)) / 1000,
    questions: questions.length,
    answered: answered.length,
    answerSec: average(answered),
    ...balance(room, people, own),
    ...steering(room, events, own),
    calls: sum(turns.map(({ calls }) => calls.length)),
    failures: turns.flatMap(({ fault }) => fault ?? []),
    coveredOutages: covered.filter(({ outcome }) => outcome === "failed").length,
    coveredOwed: covered.filter(({ outcome }) => outcome !== "failed").length,
    promptTokens: sum(turns.map((turn) => turn.promptTokens)),
    completionTokens: sum(turns.map((turn) => turn.completionTokens)),
    costUsd: sum(turns.map((turn) => turn.costUsd)),
    controlChanges: events.filter(({ type }) => type === "controls-changed").length,
  };
}
