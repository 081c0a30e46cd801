import type { Lane } from "@/core/room/lanes";
import { Alarms } from "@/server/platform/clock";
import { logFault } from "@/server/platform/log";
import type { Room } from "@/server/rooms/rooms";
import { longestTurnMs, type Runner, triggersOf } from "./runner";
import type { Facilitator } from "./toolkit/facilitator";
import { isUnprompted } from "./toolkit/trigger";

export interface DueTurn {
  roomId: string;
  lane: Lane;
  /** The same on every node for one turn, so that a queue can drop duplicates. */
  key: string;
  /** 0 at first. A turn that is handed out again has a number that changes as time passes. */
  attempt: number;
}

/** Hands a turn to the workers. If it resolves to false, the turn runs here. */
export type Dispatch = (turn: DueTurn) => Promise<boolean>;

/** How long a worker has for a turn that needs no model, before it is handed to another. */
const patienceMs = 10_000;
const retryMs = 2_000;

/** Works out from each loaded room's log and cursor which turns are due, and starts them. */
export class Scheduler {
  private readonly alarms: Alarms;
  /** For each room and lane, the turn under way and when to start it again if it has not ended. */
  private readonly started = new Map<string, Map<string, { mark: string; retryAt: number }>>();
  private readonly running = new Set<Promise<void>>();
  private stopped = false;

  constructor(
    private readonly runner: Runner,
    private readonly hooks: { dispatch?: Dispatch; onFinished?(roomId: string): void } = {},
  ) {
    const { rooms } = runner.parts;
    this.alarms = new Alarms(rooms.clock, (id) => this.replan(id));
    rooms.onChange(({ room }) => this.replan(room.id));
    rooms.onReleased((id) => {
      this.alarms.clear(id);
      this.started.delete(id);
    });
  }

  /** Starts no more turns, and resolves when those under way have ended. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.alarms.stop();
    await Promise.all(this.running);
  }

  private replan(roomId: string, loaded?: Facilitator): void {
    const { rooms, facilitator: load } = this.runner.parts;
    const room = rooms.toRun(roomId);
    if (!room || this.stopped) return;
    // A room is planned again after every post, which is too often to wait on a promise.
    const facilitator = loaded ?? load(room.treatmentHash);
    if (!(facilitator instanceof Promise)) {
      this.plan(room, facilitator);
      return;
    }
    facilitator
      .then((found) => this.replan(roomId, found))
      .catch((error) => {
        logFault("Turns could not be planned")(error);
        this.alarms.set(roomId, rooms.clock.now() + retryMs);
      });
  }

  private plan(room: Room, facilitator: Facilitator): void {
    const { rooms } = this.runner.parts;
    const roomId = room.id;

    const now = rooms.clock.now();
    const triggers = triggersOf(room, facilitator, now);
    if (triggers.length === 0 && room.state.closed) {
      this.started.delete(roomId);
      this.hooks.onFinished?.(roomId);
    }
    for (const trigger of triggers) {
      const { lane, at, owedBy } = trigger;
      if (at > now) {
        this.alarms.set(roomId, at);
        continue;
      }
      const lanes = this.started.get(roomId) ?? new Map();
      const mark = `${room.epoch}-${room.cursor[lane]?.seq}-${room.cursor[lane]?.at}`;
      const earlier = lanes.get(lane);
      const again = earlier?.mark === mark;
      if (again && now < earlier.retryAt) {
        this.alarms.set(roomId, earlier.retryAt);
        continue;
      }
      const entry = { mark, retryAt: Infinity };
      this.started.set(roomId, lanes.set(lane, entry));
      const key = `${roomId}-${lane}-${mark}`;
      const attempt = again ? Math.floor(now / patienceMs) : 0;
      // A turn that is merely slow must not be handed out again: its model call would be paid twice.
      const slow = facilitator.model && (isUnprompted(trigger) || trigger.kind === "closing");
      const overdueAt = Math.min(
        owedBy ?? Infinity,
        now + (slow || owedBy ? longestTurnMs(facilitator) : patienceMs),
      );
      this.start({ roomId, lane, key, attempt }, (withWorker) => {
        entry.retryAt = Math.max(withWorker ? overdueAt : 0, rooms.clock.now() + retryMs);
        this.replan(roomId);
      });
    }
  }

  private start(turn: DueTurn, ended: (withWorker: boolean) => void): void {
    const { dispatch } = this.hooks;
    const take = async (): Promise<boolean> => {
      const withWorker = dispatch !== undefined && (await dispatch(turn));
      if (!withWorker) await this.runner.takeTurn(turn.roomId, turn.lane);
      return withWorker;
    };
    const work = this.runner.parts.rooms
      .keptFor(turn.roomId, take())
      .then(ended, (error) => {
        logFault("A turn failed to run")(error);
        ended(false);
      })
      .finally(() => this.running.delete(work));
    this.running.add(work);
  }
}
