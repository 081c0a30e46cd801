import type { RoomEvent } from "@/core/room/events";
import type { Cursor, Mark } from "@/core/room/lanes";
import type { TurnRecord } from "@/core/room/turn";
import type { Consultation } from "@/server/models/consultation";
import type { Room } from "@/server/rooms/rooms";
import { postedMeanwhile, type Verdict } from "./gate/gate";
import { withNewInstructions } from "./instructions";
import type { Draft } from "./toolkit/draft";
import type { Check, Facilitator, Turn } from "./toolkit/facilitator";
import { isAhead } from "./toolkit/trigger";
/** A turn from its start until it is stored. */
export interface TurnUnderWay {
  /** The room when the turn began. */
  room: Room;
  facilitator: Facilitator;
  turn: Turn;
  consultation: Consultation;
  /** Aborted once the room has moved on, so that the model's reply is no longer wanted. */
  cancel: AbortController;
}

/** What is stored about a turn, whether or not it led to a post. */
export function turnRecord(
  { facilitator, turn, consultation }: TurnUnderWay,
  draft: Draft | undefined,
  { outcome, detail, fault }: Verdict,
  events: RoomEvent[],
  { cursor, now }: Check<unknown>,
): TurnRecord {
  const { trigger, now: began } = turn;
  const { promptTokens, completionTokens, costUsd } = consultation.usage;
  const asked = consultation.calls.length > 0;
  const usualEngine = facilitator.model ? "model" : "rules";
  const said = draft?.type === "silence" ? undefined : draft;
  return {
    at: now,
    trigger: trigger.kind,
    seenSeq: turn.room.seq,
    settingsHash: facilitator.hash,
    engine: asked ? "model" : (draft?.engine ?? usualEngine),
    model: asked ? facilitator.model?.name : undefined,
    outcome,
    detail,
    fault,
    agent: said?.agent,
    move: said?.move,
    draft: said?.type === "reaction" ? said.emoji : said?.text,
    reasoning: draft?.reasoning,
    reading: draft?.reading?.inWords,
    postSeq: events.find((event) => event.type === "posted")?.seq,
    calls: withNewInstructions(consultation.calls, cursor.told)[0],
    promptTokens,
    completionTokens,
    costUsd,
    latencyMs: Math.round(now - began),
    lateMs: Math.min(Math.round(began - trigger.at), 2 ** 31 - 1),
  };
}

/** How far a lane has got once this turn is over. */
function markAfter(
  { trigger, cursor, room, seen, now }: Check<unknown>,
  { outcome }: Verdict,
): Mark {
  if (trigger.kind === "mention") {
    const { answering, inTurn, lane } = trigger;
    // The posts stay unanswered until the last agent that they name has had its turn.
    return inTurn && inTurn.answered + 1 < inTurn.agents.length
      ? { seq: cursor[lane]?.seq ?? 0, at: now, streak: inTurn.answered + 1 }
      : { seq: answering.at(-1)?.seq ?? seen.seq, at: now };
  }
  // A post drafted ahead also serves for the change of phase that has come since.
  const { seq } = isAhead(trigger) && outcome !== "stale" ? room : seen;
  return { seq, at: now, streak: "streak" in trigger ? trigger.streak : undefined };
}

/** Marks the turn as taken in its lane and, unless it was scripted, the room as read. */
export function cursorAfter(
  check: Check<unknown>,
  { consultation }: TurnUnderWay,
  draft: Draft | undefined,
  verdict: Verdict,
): Cursor {
  const { cursor, trigger, seen: room, now } = check;
  const { lane } = trigger;
  const next: Cursor = { ...cursor, [lane]: markAfter(check, verdict) };
  if (consultation.calls.length > 0) {
    next.calls = (cursor.calls ?? 0) + consultation.calls.length;
    next.told = withNewInstructions(consultation.calls, cursor.told)[1];
  }
  if (!draft || draft.engine === "script" || lane === "offer" || lane === "opening") return next;
  next.read = { seq: Math.max(room.seq, cursor.read?.seq ?? 0), at: now };
  if (draft.reading && room.seq >= (cursor.memory?.seq ?? 0)) {
    const keptBack = draft.type === "post" && verdict.outcome !== "posted";
    const waited = (verdict.detail === postedMeanwhile && !isAhead(trigger)) || undefined;
    const unsent = keptBack
      ? { text: draft.text.slice(0, 600).toWellFormed(), urgent: draft.urgent, waited }
      : undefined;
    next.memory = { seq: room.seq, reading: draft.reading.value, unsent };
  }
  return next;
}
