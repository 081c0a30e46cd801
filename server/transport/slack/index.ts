import type { Services } from "@/server/actions/services";
import { adviceOn, codeOf } from "@/server/discussions/slack-manifest";
import { log } from "@/server/platform/log";
import { repeat } from "@/server/platform/repeat";
import type { Connection } from "./connection";

/**
 * Keeps this node connected to the Slack app, while there is one. The result stops that.
 * `paceMs` is the gap between two messages to one channel, of which Slack allows about one a second.
 */
export function keepSlackConnected(services: Services, paceMs = 1_200): () => Promise<void> {
  const { slackApp } = services;
  let connection: Connection | undefined;
  let tried = { tokens: "", againAt: 0 };
  const stop = repeat("Following Slack", paceMs, async () => {
    const tokens = await slackApp.tokens();
    const wanted = JSON.stringify(tokens) ?? "";
    const same = wanted === tried.tokens;
    if (same && connection?.isOpen) return connection.work();
    if (same && Date.now() < tried.againAt) return;
    await connection?.close();
    connection = undefined;
    tried = { tokens: wanted, againAt: 0 };
    if (!tokens) return;
    try {
      const { Connection } = await import("./connection");
      connection = await Connection.open(services, tokens, paceMs);
      slackApp.trouble = undefined;
    } catch (error) {
      slackApp.trouble = adviceOn(error, "console");
      log.warn(adviceOn(error));
      tried.againAt = Date.now() + paceMs * (codeOf(error) ? 50 : 5);
    }
  });
  return () => stop().then(() => connection?.close());
}
