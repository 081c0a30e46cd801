import { shuffle } from "simple-statistics";
import { byKey } from "@/core/basics/collections";
import { decisionKeys, decisionOf } from "@/server/report/compose";
import type { Gathered, QuestionRecord, RoomRecord } from "@/server/report/gather";

const usualChoices = 6;
/** As many as fit on the wall. */
const mostChoices = 20;

/** One choice of a last round. */
interface Choice {
  /** The room in whose words it is put. */
  roomId: string;
  reached: number;
  /** How many of the question's decisions are not on the ballot. */
  leftOff: number;
}

/** A ballot that is private has no part in this, so only a decision on the board counts. */
const hasRatified = ({ ending, confirmed }: RoomRecord): boolean =>
  ending === "decided" && Boolean(confirmed);

/** Whether a class's host has yet to let through, or hide, a decision that could be on a ballot. */
export function hasWaitingDecision({ questions, waiting }: Gathered): boolean {
  const held = new Map(waiting.map(({ discussion, words }) => [discussion, words]));
  return questions
    .flatMap(({ rooms }) => rooms.filter(hasRatified).flatMap(decisionOf))
    .some(({ roomId, id }) => held.get(roomId)?.some(({ item }) => item === id));
}

/**
 * The six decisions that most groups reached, and any that tie with the sixth. If those are too many,
 * lots are drawn among the tied. Empty if there is nothing to choose between.
 */
export function ballotOn(question: QuestionRecord): Choice[] {
  const ratified = question.rooms.filter(
    (room) => hasRatified(room) && decisionOf(room).every(({ label }) => label),
  );
  const decisions = shuffle([...byKey(ratified, decisionKeys(question)).values()]).sort(
    (a, b) => b.length - a.length,
  );
  if (decisions.length < 2) return [];
  const fewest = decisions[usualChoices - 1]?.length ?? 0;
  const leading = decisions.filter(({ length }) => length >= fewest).slice(0, mostChoices);
  // Each decision takes its wording from the room whose labels are most like the report's.
  const names = new Set(question.options.map(({ wordings }) => wordings[0]?.label));
  const likeness = (room: RoomRecord): number =>
    decisionOf(room).filter(({ label }) => names.has(label)).length;
  return leading.map((rooms) => ({
    roomId: rooms.toSorted((a, b) => likeness(b) - likeness(a))[0]?.id ?? "",
    reached: rooms.length,
    leftOff: decisions.length - leading.length,
  }));
}
