import { logFault } from "./log";

/** Runs `work` now and then again `everyMs` after each run ends. The result stops it and waits. */
export function repeat(name: string, everyMs: number, work: () => unknown): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  const run = async (): Promise<void> => {
    try {
      await work();
    } catch (error) {
      logFault(`${name} failed`)(error);
    }
    if (stopped) return;
    timer = setTimeout(() => {
      running = run();
    }, everyMs);
  };
  let running = run();
  return () => {
    stopped = true;
    clearTimeout(timer);
    return running;
  };
}
