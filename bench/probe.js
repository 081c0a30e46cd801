// Loaded into a server with --import. SIGUSR2 prints its memory after a full collection, and SIGHUP
// the processor time that it has used.
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  process.on("SIGUSR2", () => {
    for (let n = 0; n < 3; n++) globalThis.gc?.();
    // The heap is read before it gains new garbage. Freed pages take a moment to leave the process.
    const live = process.memoryUsage();
    setTimeout(
      () => console.log(`memory ${JSON.stringify({ ...live, rss: process.memoryUsage.rss() })}`),
      500,
    );
  });
  process.on("SIGHUP", () => console.log(`cpu ${JSON.stringify(process.cpuUsage())}`));
  process.on("exit", () => console.log(`peak ${process.resourceUsage().maxRSS}`));
}
