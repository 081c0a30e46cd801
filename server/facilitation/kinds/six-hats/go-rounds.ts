import {
  isSettling,
  openOptions,
  optionAt,
  taking,
  topOptions,
  votesToDecide,
} from "@/core/room/board";
import type { AskingHat } from "@/core/room/events";
import {
  answersTo,
  goRoundMs,
  goRoundsLeft,
  hatsOnOffer,
  openGoRound,
} from "@/core/room/go-rounds";
import { type GoRound, type Option, present, type RoomState } from "@/core/room/state";
import type { Situation } from "@/server/facilitation/toolkit/facilitator";
import type { Due, Trigger } from "@/server/facilitation/toolkit/trigger";
import { isRunning } from "@/server/facilitation/triggers/triggers";
import { nextMilestoneAt } from "./milestone-times";

// When Six Hats goes round. A model chooses its own moments, and is told what this plan would do.

/** Time to read the opening, or the answers, before the facilitator goes on. */
const readingMs = 4_000;
const wordingMs = 10_000;
const pauseInTalkMs = 10_000;
/** People get this long to answer any other post of the facilitator's. */
const afterPostMs = 30_000;
const mostSkips = 2;

const held = (room: RoomState, hat: AskingHat): boolean =>
  room.goRounds.some((goRound) => goRound.hat === hat);

/** Half of the group supports one option and no other is as popular. It then needs testing, not praise or more ideas. */
function hasFavourite(room: RoomState): boolean {
  const [leader] = topOptions(room, 1).sure;
  const backers = leader ? taking(room, leader, "back").length : 0;
  return 2 * backers >= present(room).length;
}

/** The hats that it may put round unasked. A group that has quietened its AI, or skipped twice, gets none. */
export function hatsToOffer({ room, now }: Pick<Situation, "room" | "now">): AskingHat[] {
  const skips = room.goRounds.filter(({ closed }) => closed?.reason === "skipped").length;
  const { mode, askFirst } = room.controls;
  if (mode === "asked" || askFirst || now < room.quietUntil || skips >= mostSkips) return [];
  const preferencesMayCome = room.goRounds.length > 0 || isSettling(room);
  const suits = { green: !isSettling(room), red: preferencesMayCome };
  // The last go-round that there is time for is kept for the gut choice.
  const isKept = goRoundsLeft(room) === 1 && room.goRounds.length > 0 && !held(room, "red");
  return hatsOnOffer(room, now).filter(
    (hat) => (suits[hat as keyof typeof suits] ?? true) && (!isKept || hat === "red"),
  );
}

/** The next hat in the usual order: facts, ideas, for, against and the gut. Where time is short, some are left out. */
export function nextHat(situation: Pick<Situation, "room" | "now">): AskingHat | undefined {
  const { room } = situation;
  const [left, options] = [goRoundsLeft(room), openOptions(room).length];
  const isFirst = room.goRounds.length === 0;
  const isLeaning = hasFavourite(room);
  const canWeigh =
    options > 1 || (room.phase === "convergent" && (options > 0 || !room.setup.board));
  const wanted: Record<AskingHat, boolean> = {
    white: isFirst && (left > 3 || Boolean(room.setup.options || room.setup.reading)),
    green: options < 4 && !isLeaning,
    yellow: canWeigh && left > 2 && !held(room, "black") && !isLeaning,
    black: canWeigh || isLeaning,
    red: room.phase === "convergent",
  };
  if (held(room, "red")) return undefined;
  return hatsToOffer(situation).find((hat) => wanted[hat] && !held(room, hat));
}

/** When the next go-round in that order has waited long enough. The group talks between two, and for longer if it is still talking. */
export function nextHatAt(room: RoomState, hat: AskingHat): number {
  const { schedule, setup, lastFacilitatorPost, lastPersonPost } = room;
  const last = room.goRounds.at(-1);
  // Nobody answered the last one, and nobody has spoken since.
  if (last && (lastPersonPost?.seq ?? 0) < last.id) return Infinity;
  // Ideas must come before the talk narrows, and doubts about a favourite before someone proposes it.
  const isPressing = hat === "green" || (hat === "black" && hasFavourite(room));
  const talkMs = Math.min(setup.durationSec * 100, isPressing ? 40_000 : 300_000);
  const earliest = Math.max(
    (last?.closed?.at ?? 0) + talkMs,
    (lastFacilitatorPost?.at ?? 0) + afterPostMs,
    hat === "red" ? (2 * schedule.convergesAt + schedule.finalCallAt) / 3 : 0,
  );
  const paused = (lastPersonPost?.at ?? 0) + pauseInTalkMs;
  return Math.ceil(Math.min(Math.max(earliest, paused), earliest + talkMs / 2));
}

/** Whether a go-round that began now would end before the next milestone is announced. */
export const endsInTime = (room: RoomState, at: number): boolean =>
  at + goRoundMs(room) < nextMilestoneAt(room);

/** What a turn in the go-rounds' lane is for: to sum one up, or to open one that was asked for or is due. */
export type Occasion = Due &
  ({ sumsUp: GoRound; hat?: never } | { hat: AskingHat; sumsUp?: never });

export function occasionOf(situation: Situation): Occasion | undefined {
  const { room, cursor, now } = situation;
  if (!room.setup.goRounds || !isRunning(situation) || !cursor.opening) return undefined;
  if (openGoRound(room) || room.motion || room.decision) return undefined;
  const [last, asked, mark] = [room.goRounds.at(-1), room.askedGoRound, cursor["go-round"]];
  const owed = (at: number): Due => ({ at, owedBy: at + wordingMs });
  const isNew = (seq: number): boolean => seq > (mark?.seq ?? 0);
  if (asked && isNew(asked.seq) && hatsOnOffer(room, now).includes(asked.hat))
    return { hat: asked.hat, ...owed(Math.max(asked.at, room.runningSince)) };
  if (last?.closed && isNew(last.closed.seq) && answersTo(room, last).length > 0)
    return { sumsUp: last, ...owed(Math.max(last.closed.at, room.runningSince) + readingMs) };
  const hat = nextHat(situation);
  if (!hat) return undefined;
  if (!last && !mark) return { hat, ...owed(cursor.opening.at + readingMs / 2) };
  const at = Math.max(nextHatAt(room, hat), (mark?.at ?? 0) + afterPostMs);
  const isPlanned = !room.setup.usesModel && at < Infinity && endsInTime(room, Math.max(at, now));
  return isPlanned ? { hat, at } : undefined;
}

export function goRoundTrigger(situation: Situation): Trigger | undefined {
  const occasion = occasionOf(situation);
  return (
    occasion && { kind: "go-round", lane: "go-round", at: occasion.at, owedBy: occasion.owedBy }
  );
}

/**
 * Support on the board is public, so before a group confirms, each says unseen what they really want.
 * A group that gave the last go-round no answer is not held up with another.
 */
export function isGutChoiceDue(situation: Situation): boolean {
  const { room } = situation;
  const last = room.goRounds.at(-1);
  const isIgnored = last !== undefined && answersTo(room, last).length === 0;
  return !isIgnored && !held(room, "red") && hatsToOffer(situation).includes("red");
}

/** The options that people chose in a Red go-round, once for each person. */
export function gutChoices(room: RoomState, goRound: GoRound): Option[] {
  if (goRound.hat !== "red") return [];
  const latest = new Map(answersTo(room, goRound).map((post) => [post.by, post.goRound?.option]));
  return [...latest.values()].flatMap((id) => optionAt(room, id ?? 0) ?? []);
}

/** The one option that everybody's gut chose, if there are enough of them to decide on it. */
export function sharedGutChoice(room: RoomState, goRound: GoRound): Option | undefined {
  const choices = gutChoices(room, goRound);
  const choosesOne = !room.setup.answer && room.setup.rule !== "top-n";
  const isShared = new Set(choices).size === 1 && choices.length >= votesToDecide(room);
  return choosesOne && isShared ? choices[0] : undefined;
}
