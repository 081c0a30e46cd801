import type pg from "pg";
import type { Server } from "socket.io";
import { log } from "@/server/platform/log";
import { repeat } from "@/server/platform/repeat";

const askEveryMs = 2_000;
/** Questions are counted, and not seconds, so that a node that was only busy or asleep keeps its sockets. */
const mostUnanswered = 4;

/**
 * A node that cannot reach the shared database can do nothing for its browsers. It ends their
 * connections and takes no new ones, so that they find another node. Returns its stop.
 */
export function letGoWithoutDatabase(io: Server, pool: pg.Pool): () => Promise<void> {
  let unanswered = 0;
  const isLost = (): boolean => unanswered > mostUnanswered;
  io.engine.use((_request: unknown, _response: unknown, next: (error?: Error) => void) =>
    next(isLost() ? new Error("unavailable") : undefined),
  );
  return repeat("Watching the database", askEveryMs, () => {
    // It is not awaited, because a network that drops packets gives no answer at all.
    pool.query("SELECT 1").then(
      () => {
        unanswered = 0;
      },
      () => undefined,
    );
    if (++unanswered !== mostUnanswered + 1) return;
    log.error("The database does not answer, so this node is letting its browsers go");
    for (const namespace of ["/", "/study"])
      for (const socket of io.of(namespace).sockets.values()) {
        socket.data.letGo = true;
        socket.conn.close(true);
      }
  });
}
