import { Logger, makeWorkerUtils, run } from "graphile-worker";
import type pg from "pg";
import { isRoutine } from "@/core/room/lanes";
import { log } from "@/server/platform/log";
import type { Peers } from "@/server/platform/peers";
import type { Presence } from "@/server/rooms/presence";
import type { Runner } from "./runner";
import type { Dispatch, DueTurn } from "./scheduler";

interface TurnQueue {
  dispatch: Dispatch;
  stop(): Promise<void>;
}

/** A worker hears a room's signals only once it has loaded it, so the job says who was typing before. */
type Job = DueTurn & { typingUntil: number };

const logger = new Logger(() => (level, message) => {
  if (level === "error") log.error(message.split("\n")[0]);
});

/** Hands due turns to workers. A job that is lost or run twice does no harm: the cursor decides. */
export async function openTurnQueue(
  pgPool: pg.Pool,
  { peers, presence }: { peers: Peers; presence: Presence },
  runner?: Runner,
): Promise<TurnQueue> {
  const utils = await makeWorkerUtils({ pgPool, logger });
  const underWay = new Set<string>();
  const worker =
    runner &&
    (await run({
      pgPool,
      logger,
      noHandleSignals: true,
      crontab: "",
      // A turn spends nearly all of its time waiting for the model.
      concurrency: 400,
      preset: { worker: { localQueue: { size: 100 }, completeJobBatchDelay: 50 } },
      taskList: {
        async turn(payload) {
          const { roomId, lane, key, typingUntil } = payload as Job;
          const { rooms } = runner.parts;
          underWay.add(key);
          try {
            presence.noteTyping(roomId, typingUntil);
            await rooms.refresh(roomId);
            await rooms.keptFor(roomId, runner.takeTurn(roomId, lane));
          } finally {
            underWay.delete(key);
          }
        },
      },
    }));
  return {
    async dispatch(turn) {
      // Loading a room to take a turn in it shows this node's own scheduler that the turn is due.
      if (underWay.has(turn.key) && turn.attempt === 0) return true;
      // The only worker gains nothing from a queue, which costs four queries a turn.
      if (runner && (await peers.alone())) return false;
      const priority = isRoutine(turn.lane) ? 1 : 0;
      const spec = {
        jobKey: `${turn.key}-${turn.attempt}`,
        jobKeyMode: "unsafe_dedupe",
        maxAttempts: 1,
        priority,
      } as const;
      const job: Job = { ...turn, typingUntil: presence.typingUntil(turn.roomId) };
      await utils.addJob("turn", job, spec);
      return true;
    },
    async stop() {
      await worker?.stop();
      await utils.release();
    },
  };
}
