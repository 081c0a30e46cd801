import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { logFault } from "@/server/platform/log";
import { packageRoot } from "@/server/platform/package-root";
import type { Answer, Errand, FromThread, NoAnswer, ToThread } from "./model-thread";

export type { Answer, NoAnswer };

/** The thread that talks to models' servers, from its start until it crashes. */
class Thread {
  ended = false;
  private count = 0;
  private readonly waiting = new Map<number, (answer: Answer | NoAnswer) => void>();
  private readonly worker = new Worker(join(packageRoot, "dist", "model-thread.js"), {
    // What a call allocates outlives minor collections anyway, so the usual 48 MB would be wasted.
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  });

  constructor() {
    this.worker.on("message", ({ id, answer }: FromThread) => this.waiting.get(id)?.(answer));
    this.worker.on("error", logFault("The thread that calls models failed"));
    this.worker.on("exit", () => {
      this.ended = true;
      for (const settle of this.waiting.values())
        settle({ fault: "unreachable", detail: "Milliner's thread for model calls stopped" });
    });
  }

  run(errand: Errand, signal: AbortSignal): Promise<Answer | NoAnswer> {
    const { worker, waiting } = this;
    const id = ++this.count;
    return new Promise((resolve) => {
      const settle = (answer: Answer | NoAnswer): void => {
        signal.removeEventListener("abort", cancel);
        waiting.delete(id);
        // An idle thread must not keep a command from ending.
        if (waiting.size === 0) worker.unref();
        resolve(answer);
      };
      const cancel = (): void => {
        worker.postMessage({ id } satisfies ToThread);
        settle({ fault: "timeout" });
      };
      worker.postMessage({ id, errand } satisfies ToThread);
      worker.ref();
      waiting.set(id, settle);
      signal.addEventListener("abort", cancel);
    });
  }
}

let thread: Thread | undefined;

/**
 * Makes one request, and never rejects. An HTTP client leaves much garbage, and collecting it would
 * pause every socket, so requests are made on another thread. After a crash, the next starts it again.
 */
export async function exchange(errand: Errand, signal: AbortSignal): Promise<Answer | NoAnswer> {
  if (signal.aborted) return { fault: "timeout" };
  if (!thread || thread.ended) thread = new Thread();
  return thread.run(errand, signal);
}
