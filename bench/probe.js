// Loaded into a server with --import. SIGUSR2 prints its memory after a full collection.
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
  process.on("exit", () => console.log(`peak ${process.resourceUsage().maxRSS}`));
}
