import { controlChoices } from "@/core/room/controls";
import { byClock, byFacilitator } from "@/core/room/events";
import type { Lane } from "@/core/room/lanes";
import { isConversational } from "@/core/room/lanes";
import type { TurnRecord } from "@/core/room/turn";
import { Consultation, ModelFailure } from "@/server/models/consultation";
import { type Clock, sleepUntil } from "@/server/platform/clock";
import { seeded } from "@/server/platform/random";
import type { Room, Rooms } from "../rooms/rooms";
import type { Drafted } from "./gate/gate";
import { blockingRule, judge } from "./gate/gate";
import { checkedAgainstMaterial } from "./material";
import { shortened } from "./shorten";
import { checkOf, situationOf } from "./situation";
import { silentIfEmpty } from "./toolkit/draft";
import type { Briefing, Facilitator, Turn } from "./toolkit/facilitator";
import { memoryOf } from "./toolkit/reading";
import { isAhead, isUnprompted, type Trigger } from "./toolkit/trigger";
import { answerWish, wishTrigger } from "./triggers/wishes";
import { commandFor } from "./turn-command";
import type { TurnUnderWay } from "./turn-record";
import { cursorAfter, turnRecord } from "./turn-record";

/** Kept in hand before an owed post's time, to write and store its cover. */
const marginMs = 1_000;
const longestTypingHoldMs = 8_000;
const defaultCallSec = 20;

export interface RunnerParts {
  rooms: Rooms;
  facilitator(treatmentHash: string): Facilitator | Promise<Facilitator>;
  typingUntil(roomId: string): number;
  briefing?(roomId: string): Promise<Briefing | undefined>;
  onAbuse?(roomId: string, seqs: number[]): void;
  onTurn?(turn: TurnRecord): void;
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
  async takeTurn(roomId: string, lane: Lane): Promise<void> {
    const room = await this.parts.rooms.open(roomId);
    if (!room) return;
    const facilitator = await this.parts.facilitator(room.treatmentHash);
    const told = facilitator.model && this.parts.briefing?.(roomId);
    const briefing = told && (await this.clock.during(told));
    const now = this.clock.now();
    const due = triggersOf(room, facilitator, now).filter(({ at }) => at <= now);
    const trigger = due.find((each) => each.lane === lane);
    if (!trigger) return;

    const underWay = this.begin(room, facilitator, { trigger, briefing }, now);
    const drafted = await this.draft(underWay);
    if (isAhead(trigger) && !drafted.outdated) {
      await sleepUntil(this.clock, trigger.postAt);
      await this.parts.rooms.submit(roomId, byClock, { type: "advance" });
    }
    const record = await this.commit(underWay, drafted);
    if (record) this.parts.onTurn?.(record);
  }

  private begin(
    room: Room,
    facilitator: Facilitator,
    { trigger, briefing }: Pick<Turn, "trigger" | "briefing">,
    now: number,
  ): TurnUnderWay {
    const cancel = new AbortController();
    const lastMoment = (trigger.owedBy ?? Infinity) - marginMs;
    const consultation = new Consultation(facilitator.model, () => ({
      deadline: Math.min(this.clock.now() + callMs(facilitator), lastMoment),
      urgent: trigger.kind === "mention" || trigger.kind === "opening",
      signal: cancel.signal,
      temperature: facilitator.temperature,
      roomId: room.id,
    }));
    const turn: Turn = {
      trigger,
      briefing,
      random: seeded(room.id, trigger.lane, room.state.seq, room.turnCount),
      hasModel: Boolean(facilitator.model) && lastMoment - now >= marginMs,
      muted: false,
      onlyUrgent: false,
      askText: consultation.askText,
      askJson: consultation.askJson,
      ...situationOf(room, facilitator, now),
    };
    return { room, facilitator, turn, consultation, cancel };
  }

  /** Asks the gate and then the facilitator. A turn that may not speak can still read the room. */
  private async draft(underWay: TurnUnderWay): Promise<Drafted> {
    const {
      room,
      facilitator: { kind },
      cancel,
    } = underWay;
    const before = checkOf(underWay, "before-call", room, underWay.turn.now);
    const mayBeUrgent = kind.allowsUrgent?.(before);
    const blockedBy = blockingRule(kind, before, mayBeUrgent);
    const onlyUrgent = Boolean(mayBeUrgent && blockingRule(kind, before));
    const turn = { ...underWay.turn, muted: Boolean(blockedBy), onlyUrgent };
    if (blockedBy && (blockedBy.stale || !kind.listens?.(turn))) return { blockedBy };

    const unwatch = this.watch(room.id, (current) => {
      const justClosed = current.state.closed && !room.state.closed;
      const check = checkOf(underWay, "during-call", current, this.clock.now());
      if (justClosed || blockingRule(kind, check, mayBeUrgent)?.stale) cancel.abort();
    });
    try {
      const first = silentIfEmpty(
        turn.trigger.lane === "wish" ? answerWish(turn) : await kind.speak(turn),
      );
      if (first.abusive?.length) this.parts.onAbuse?.(room.id, first.abusive);
      if (first.type !== "post") return { blockedBy, draft: first };
      const check = checkOf(underWay, "during-call", room, this.clock.now());
      const draft = checkedAgainstMaterial(
        await shortened(kind, turn, check, first),
        turn.briefing,
      );
      if (blockedBy) return { blockedBy, draft };
      const rereads = kind.rereads && draft.engine === "model";
      const waited = await this.wait(turn, room.id, cancel.signal, rereads);
      const latest = this.parts.rooms.cached(room.id)?.state.lastPersonPost?.seq ?? 0;
      return { draft, outdated: rereads && waited && latest > room.state.seq };
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      return { blockedBy, failure: cancel.signal.aborted ? undefined : error };
    } finally {
      unwatch();
    }
  }

  /** Stores the turn's record, its post and the cursor together. Resolves to the record, if stored. */
  private async commit(underWay: TurnUnderWay, drafted: Drafted): Promise<TurnRecord | undefined> {
    const { room, facilitator, turn } = underWay;
    const { lane } = turn.trigger;
    let record: TurnRecord | undefined;
    await this.parts.rooms.transact(room.id, (current, now) => {
      record = undefined;
      const [was, is] = [room.cursor[lane], current.cursor[lane]];
      const takenByAnother = was?.at !== is?.at || was?.seq !== is?.seq;
      // The turn stays due, so it is taken again without the words that have gone.
      const mayQuoteErasedText =
        current.epoch !== room.epoch || current.state.lastBarSeq > room.state.seq;
      if (takenByAnother || mayQuoteErasedText) return undefined;

      const check = checkOf(underWay, "at-commit", current, now);
      const verdict = judge(facilitator.kind, turn, check, drafted);
      return {
        by: byFacilitator,
        command: commandFor(check, verdict, drafted.draft),
        record: (events) => {
          record = turnRecord(underWay, drafted.draft, verdict, events, check);
          return { turn: record, cursor: cursorAfter(check, underWay, drafted.draft, verdict) };
        },
      };
    });
    return record;
  }

  /** Waits as a draft must, and resolves to whether it did and there is still time to write it again. */
  private async wait(
    turn: Turn,
    roomId: string,
    cancelled: AbortSignal,
    rereads?: boolean,
  ): Promise<boolean> {
    const { trigger } = turn;
    const { kind } = trigger;
    const ready = this.clock.now();
    if (isAhead(trigger)) {
      // Just long enough before it is due for one more call like the last.
      const lastChance = trigger.postAt - (ready - turn.now) - marginMs;
      await sleepUntil(this.clock, lastChance, cancelled);
      return ready < lastChance;
    }
    // A draft that has waited once goes out as soon as it is rewritten, or a lively room would never get it.
    if (rereads && kind === "tick" && memoryOf(turn)?.unsent?.waited) return false;
    await this.hold(turn, roomId, cancelled);
    return kind === "tick" && this.clock.now() > ready;
  }

  /** Waits out the group's delay and anyone's typing, but never past the time that a post is owed. */
  private async hold(
    { trigger, room }: Turn,
    roomId: string,
    cancelled: AbortSignal,
  ): Promise<void> {
    const { clock, parts } = this;
    if (room.closed || !isConversational(trigger.lane)) return;
    const ready = clock.now();
    while (!cancelled.aborted) {
      const { delaySec, holdWhileTyping } =
        parts.rooms.cached(roomId)?.state.controls ?? room.controls;
      const delayed = ready + delaySec * 1000;
      const typing = holdWhileTyping && isUnprompted(trigger) ? parts.typingUntil(roomId) : 0;
      const wanted = Math.max(delayed, Math.min(typing, delayed + longestTypingHoldMs));
      const until = Math.min(wanted, (trigger.owedBy ?? Infinity) - marginMs);
      if (until <= clock.now()) return;
      await sleepUntil(clock, Math.min(until, clock.now() + 500), cancelled);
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
