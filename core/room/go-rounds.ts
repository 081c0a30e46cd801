import { openOptions, topOptions } from "./board";
import type { RoomEvent } from "./events";
import { type AskingHat, askingHats } from "./events";
import {
  type GoRound,
  type Option,
  type Person,
  type Post,
  present,
  type RoomState,
} from "./state";

// In a go-round everyone answers one hat's question unseen, and the answers appear together.

const shortestMs = 45_000;
const longestMs = 80_000;
/** The time that must be left after the last go-round, for proposing and confirming. */
const forDecidingMs = 30_000;
const optionsWeighed = 3;

export function openGoRound({ goRounds }: RoomState): GoRound | undefined {
  const last = goRounds.at(-1);
  return last?.closed ? undefined : last;
}

/** How long people have to answer. */
export function goRoundMs({ setup }: RoomState): number {
  return Math.round(Math.min(Math.max((setup.durationSec * 1000) / 15, shortestMs), longestMs));
}

/** How many more go-rounds of full length fit into a third of the discussion's time. */
export function goRoundsLeft(room: RoomState): number {
  const usedMs = room.goRounds.reduce(
    (sum, { closed }) => sum + (closed?.tookMs ?? goRoundMs(room)),
    0,
  );
  return Math.floor(((room.setup.durationSec * 1000) / 3 - usedMs) / goRoundMs(room));
}

/** The hats that could go round just now. There are none during a vote, or once the budget is spent. */
export function hatsOnOffer(room: RoomState, now: number): AskingHat[] {
  const { setup, status, pausedAt, motion, decision, schedule } = room;
  const isFree = status === "running" && !pausedAt && !motion && !decision && !openGoRound(room);
  const fits = goRoundsLeft(room) > 0 && now + goRoundMs(room) + forDecidingMs <= schedule.endsAt;
  if (!setup.goRounds || !isFree || !fits || present(room).length < 2) return [];
  const hasOptions = !setup.board || openOptions(room).length > 0;
  const suits = {
    white: true,
    green: !setup.options,
    yellow: hasOptions,
    black: hasOptions,
    red: true,
  };
  return askingHats.filter((hat) => suits[hat]);
}

/** The options that an answer can be about: any for Red, and for Yellow and Black the leading ones among many. */
export function optionsFor(room: RoomState, hat: AskingHat): Option[] {
  if (hat === "white" || hat === "green") return [];
  const { sure, tied } = topOptions(room, optionsWeighed);
  const leading = [...sure, ...tied];
  const options = openOptions(room).filter(({ label }) => label);
  // Support shows no leaders while it all lies with one option, or where the answer is a set or an order.
  const hasLeaders = leading.length >= 2 && !room.setup.answer;
  const narrows = hat !== "red" && hasLeaders && options.length > optionsWeighed;
  return narrows ? options.filter((option) => leading.includes(option)) : options;
}

/** Someone who let the last go-round run out, and has done nothing since, has probably stepped away. */
function isIdle({ goRounds }: RoomState, { seat, acts }: Person): boolean {
  const last = goRounds.at(-2);
  return last?.closed?.reason === "time" && !last.answers[seat] && acts.from < last.openedAt;
}

/** The seats whose answers an open go-round is waiting for. */
export function awaited(room: RoomState, { answers }: GoRound): string[] {
  return present(room).flatMap(({ seat }) => (answers[seat] ? [] : seat));
}

/** When an open go-round ends if nobody else answers. People who seem to have stepped away get half the time. */
export function answersDueAt(room: RoomState, { answers, endsAt }: GoRound): number {
  const waitsForIdle = present(room).every(
    (person) => answers[person.seat] || isIdle(room, person),
  );
  return waitsForIdle && Object.keys(answers).length > 0 ? endsAt - goRoundMs(room) / 2 : endsAt;
}

export function answersTo({ posts }: RoomState, { id }: GoRound): Post[] {
  return posts.filter(({ goRound }) => goRound?.id === id);
}

/** What go-rounds have gathered for and against an option. None of it is a vote. */
export function evidenceFor({ posts, goRounds }: RoomState, { id }: Option): Post[] {
  if (goRounds.length === 0) return [];
  return posts.filter(({ goRound }) => goRound?.option === id && goRound.hat !== "red");
}

/** Fills in the message `notice.go-round-closed`. The reason is "vote" where a proposal cut it short. */
export function howItClosed(
  room: RoomState,
  event: RoomEvent & { type: "go-round-closed" },
): { reason: string; count: number } {
  const goRound = room.goRounds.find(({ closed }) => closed?.seq === event.seq);
  const byVote =
    event.reason === "ended" &&
    room.notices.some(({ type, at }) => type === "motion-opened" && at === event.at);
  return {
    reason: byVote ? "vote" : event.reason,
    count: goRound ? answersTo(room, goRound).length : 0,
  };
}
