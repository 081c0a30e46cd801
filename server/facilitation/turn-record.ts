import type { RoomEvent } from "@/core/room/events";
import type { Cursor } from "@/core/room/lanes";
import type { TurnRecord } from "@/core/room/turn";
import type { Consultation } from "@/server/models/consultation";
import type { Room } from "@/server/rooms/rooms";
import { hasWords, postedMeanwhile, type Verdict } from "./gate/gate";
import { withNewInstructions } from "./instructions";
import type { Check, Draft, Facilitator, Turn } from "./toolkit/facilitator";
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
    agent: draft?.agent,
    move: draft?.move,
    draft: draft?.text ?? draft?.reaction,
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

/** Marks the turn as taken in its lane and, unless it was scripted, the room as read. */
export function cursorAfter(
  { cursor, room: current, now }: Check<unknown>,
  { turn: { trigger, room }, consultation }: TurnUnderWay,
  draft: Draft | undefined,
  verdict: Verdict,
): Cursor {
  const { lane, streak, answering, more, ahead, silent } = trigger;
  const answered = more ? (cursor[lane]?.seq ?? 0) : answering?.at(-1)?.seq;
  // A post drafted ahead also serves for the change of phase that has come since.
  const seq = answered ?? (ahead && verdict.outcome !== "stale" ? current : room).seq;
  const next: Cursor = {
    ...cursor,
    [lane]: { seq, at: now, streak: answering && !more ? undefined : streak },
  };
  if (consultation.calls.length > 0) {
    next.calls = (cursor.calls ?? 0) + consultation.calls.length;
    next.told = withNewInstructions(consultation.calls, cursor.told)[1];
  }
  if (!draft || draft.engine === "script" || silent || lane === "opening") return next;
  next.read = { seq: Math.max(room.seq, cursor.read?.seq ?? 0), at: now };
  if (draft.reading && room.seq >= (cursor.memory?.seq ?? 0)) {
    const keptBack = hasWords(draft) && verdict.outcome !== "posted";
    const waited = (verdict.detail === postedMeanwhile && !ahead) || undefined;
    const unsent = keptBack
      ? { text: draft.text.slice(0, 600).toWellFormed(), urgent: draft.urgent, waited }
      : undefined;
    next.memory = { seq: room.seq, reading: draft.reading.value, unsent };
  }
  return next;
}
