import { Logger, makeWorkerUtils, run } from "graphile-worker";
import type pg from "pg";
import { isRoutine } from "@/core/room/lanes";
import { log } from "@/server/platform/log";
import type { Peers } from "@/server/platform/peers";
import type { Runner } from "./runner";
import type { Dispatch, DueTurn } from "./scheduler";

export interface TurnQueue {
  dispatch: Dispatch;
  stop(): Promise<void>;
}

const logger = new Logger(() => (level, message) => {
  if (level === "error") log.error(message.split("\n")[0]);
});

/** Hands due turns to workers. A job that is lost or run twice does no harm: the cursor decides. */
export async function openTurnQueue(
  pgPool: pg.Pool,
  peers: Peers,
  runner?: Runner,
): Promise<TurnQueue> {
  const utils = await makeWorkerUtils({ pgPool, logger });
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
          const { roomId, lane } = payload as DueTurn;
          await runner.parts.rooms.refresh(roomId);
          await runner.takeTurn(roomId, lane);
        },
      },
    }));
  return {
    async dispatch(turn) {
      // The only worker gains nothing from a queue, which costs four queries a turn.
      if (runner && (await peers.alone())) return false;
      const priority = isRoutine(turn.lane) ? 1 : 0;
      const spec = {
        jobKey: turn.key,
        jobKeyMode: "unsafe_dedupe",
        maxAttempts: 1,
        priority,
      } as const;
      await utils.addJob("turn", turn, spec);
      return true;
    },
    async stop() {
      await worker?.stop();
      await utils.release();
    },
  };
}
