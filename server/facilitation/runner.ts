import { controlChoices } from "@/core/room/controls";
import { byFacilitator } from "@/core/room/events";
import type { TurnRecord } from "@/core/room/turn";
import { Consultation, ModelFailure } from "@/server/models/consultation";
import { type Clock, sleepUntil } from "@/server/platform/clock";
import { languageOf } from "@/server/platform/language";
import { seeded } from "@/server/platform/random";
import type { Room, Rooms } from "../rooms/rooms";
import { type Attempt, blockingRule, commandFor, hasWords, judge } from "./gate/gate";
import { answerWish, wishTrigger } from "./toolkit/controls";
import {
  type Check,
  type Facilitator,
  isUnprompted,
  type Situation,
  type Trigger,
  type Turn,
} from "./toolkit/facilitator";

/** Kept in hand before an owed post's time, to write and store its cover. */
const marginMs = 1_000;
const longestTypingHoldMs = 8_000;
const defaultCallSec = 20;

export interface RunnerParts {
  rooms: Rooms;
  facilitator(treatmentHash: string): Promise<Facilitator>;
  typingUntil(roomId: string): number;
  onTurn?(turn: TurnRecord): void;
}

function situationOf({ state, cursor }: Room, { settings }: Facilitator, now: number): Situation {
  return { room: state, cursor, settings, now, language: languageOf(state.setup.language) };
}

function callMs({ settings }: Facilitator): number {
  return 1000 * ((settings as { callSec?: number }).callSec ?? defaultCallSec);
}

/** Two rounds of model calls, the longest delay that a group can set, and a hold for typing. */
export function longestTurnMs(facilitator: Facilitator): number {
  return (
    2 * callMs(facilitator) + 1000 * Math.max(...controlChoices.delaySec) + longestTypingHoldMs
  );
}

/** Every turn that is due or coming, at most one a lane. */
export function triggersOf(room: Room, facilitator: Facilitator, now: number): Trigger[] {
  if (room.state.status === "waiting") return [];
  if (facilitator.kind.model === "required" && !facilitator.model) return [];
  const situation = situationOf(room, facilitator, now);
  return [...facilitator.kind.triggers, wishTrigger].flatMap((source) => source(situation) ?? []);
}

/** Takes turns, in live rooms, replay and rehearsal alike. */
export class Runner {
  private readonly clock: Clock;
  private readonly watchers = new Map<string, Set<(room: Room) => void>>();

  constructor(readonly parts: RunnerParts) {
    this.clock = parts.rooms.clock;
    parts.rooms.onChange(({ room }) => {
      for (const watch of this.watchers.get(room.id) ?? []) watch(room);
    });
  }

  /** Does nothing if the lane has no turn due, so it is safe to ask twice. */
  async takeTurn(roomId: string, lane: string): Promise<void> {
    const { clock, parts } = this;
    const room = await parts.rooms.open(roomId);
    if (!room) return;
    const facilitator = await parts.facilitator(room.treatmentHash);
    const { kind } = facilitator;
    const began = clock.now();
    const trigger = triggersOf(room, facilitator, began).find(
      (t) => t.lane === lane && t.at <= began,
    );
    if (!trigger) return;

    const check = (current: Room): Check<unknown> => ({
      trigger,
      seen: room.state,
      began,
      ...situationOf(current, facilitator, clock.now()),
    });
    const blockedBy = blockingRule(kind, check(room));
    const moot = new AbortController();
    const lastMoment = (trigger.owedBy ?? Infinity) - marginMs;
    const consultation = new Consultation(facilitator.model, () => ({
      deadline: Math.min(clock.now() + callMs(facilitator), lastMoment),
      urgent: trigger.kind === "mention",
      signal: moot.signal,
    }));
    const turn: Turn = {
      trigger,
      random: seeded(roomId, lane, room.state.seq, room.turnCount),
      hasModel: Boolean(facilitator.model) && lastMoment - began > marginMs,
      muted: Boolean(blockedBy),
      askText: consultation.askText,
      askJson: consultation.askJson,
      ...situationOf(room, facilitator, began),
    };

    let attempt: Attempt = { blockedBy };
    if (!blockedBy || (!blockedBy.stale && kind.listens?.(turn))) {
      const unwatch = this.watch(roomId, (current) => {
        const justClosed = current.state.closed && !room.state.closed;
        if (justClosed || blockingRule(kind, check(current))?.stale) moot.abort();
      });
      try {
        attempt = { blockedBy, ...(await this.draft(facilitator, turn, moot.signal)) };
        if (!blockedBy && hasWords(attempt.draft)) await this.hold(turn, roomId, moot.signal);
      } finally {
        unwatch();
      }
    }

    let record: TurnRecord | undefined;
    await parts.rooms.transact(roomId, (current, now) => {
      record = undefined;
      // Another worker took this turn, or text that the draft may quote has been erased since.
      const [was, is] = [room.cursor[lane], current.cursor[lane]];
      if (current.epoch !== room.epoch || was?.at !== is?.at || was?.seq !== is?.seq)
        return undefined;
      const atCommit = { ...check(current), now };
      const verdict = judge(kind, turn, atCommit, attempt);
      const { draft } = attempt;
      const asked = consultation.calls.length > 0;
      return {
        by: byFacilitator,
        command: commandFor(atCommit, verdict, draft),
        record: (events) => {
          record = {
            at: now,
            trigger: trigger.kind,
            seenSeq: room.state.seq,
            settingsHash: facilitator.hash,
            engine: asked ? "model" : (draft?.engine ?? (facilitator.model ? "model" : "rules")),
            model: asked ? facilitator.model?.name : undefined,
            outcome: blockedBy && attempt.failure ? "failed" : verdict.outcome,
            detail: attempt.failure ?? verdict.detail,
            agent: draft?.agent,
            move: draft?.move,
            draft: draft?.text ?? draft?.reaction,
            reasoning: draft?.reasoning,
            postSeq: events.find((event) => event.type === "posted")?.seq,
            calls: consultation.calls,
            ...consultation.usage,
            latencyMs: Math.round(now - began),
            lateMs: Math.min(Math.round(began - trigger.at), 2 ** 31 - 1),
          };
          const seq = trigger.answering?.at(-1)?.seq ?? room.state.seq;
          const cursor = { ...current.cursor, [lane]: { seq, at: now, streak: trigger.streak } };
          if (draft && draft.engine !== "script") cursor.read = { seq: room.state.seq, at: now };
          return { turn: record, cursor };
        },
      };
    });
    if (record) parts.onTurn?.(record);
  }

  private async draft({ kind }: Facilitator, turn: Turn, moot: AbortSignal): Promise<Attempt> {
    const wish = turn.trigger.lane === "wish" ? turn.trigger.answering?.[0] : undefined;
    try {
      return { draft: wish ? answerWish(turn, wish) : await kind.speak(turn) };
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      return moot.aborted ? {} : { failure: error.message };
    }
  }

  /** Waits out the group's delay and anyone's typing, but never past the time that a post is owed. */
  private async hold({ trigger, room }: Turn, roomId: string, moot: AbortSignal): Promise<void> {
    const { clock, parts } = this;
    if (room.closed || !(isUnprompted(trigger) || trigger.lane === "mention")) return;
    const ready = clock.now();
    while (!moot.aborted) {
      const { delaySec, holdWhileTyping } =
        parts.rooms.cached(roomId)?.state.controls ?? room.controls;
      const delayed = ready + delaySec * 1000;
      const typing = holdWhileTyping && isUnprompted(trigger) ? parts.typingUntil(roomId) : 0;
      const wanted = Math.max(delayed, Math.min(typing, delayed + longestTypingHoldMs));
      const until = Math.min(wanted, (trigger.owedBy ?? Infinity) - marginMs);
      if (until <= clock.now()) return;
      await sleepUntil(clock, Math.min(until, clock.now() + 500), moot);
    }
  }

  private watch(roomId: string, watcher: (room: Room) => void): () => void {
    const watchers = this.watchers.get(roomId) ?? new Set();
    this.watchers.set(roomId, watchers.add(watcher));
    return () => {
      watchers.delete(watcher);
      if (watchers.size === 0) this.watchers.delete(roomId);
    };
  }
}
