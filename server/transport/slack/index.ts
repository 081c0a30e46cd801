import type { Services } from "@/server/actions/services";
import type { SlackTokens } from "@/server/discussions/slack-app";
import { adviceOn, codeOf } from "@/server/discussions/slack-manifest";
import { log } from "@/server/platform/log";
import { repeat } from "@/server/platform/repeat";
import type { Connection } from "./connection";

/**
 * Keeps this node connected to the Slack app, while there is one. The result stops that.
 * `paceMs` is the gap between two messages to one channel, of which Slack allows about one a second.
 */
export function keepSlackConnected(services: Services, paceMs = 1_200): () => Promise<void> {
  const { slackApp, peers } = services;
  let tokens: SlackTokens | undefined;
  let readAgainAt = 0;
  peers.on("slack-tokens", () => {
    readAgainAt = 0;
  });
  let connection: Connection | undefined;
  let tried = { tokens: "", againAt: 0 };
  const stop = repeat("Following Slack", paceMs, async () => {
    if (Date.now() >= readAgainAt) {
      // The signal of a change can be lost, so the tokens are also read once a minute.
      readAgainAt = Date.now() + 60_000;
      tokens = await slackApp.tokens().catch((error) => {
        readAgainAt = 0;
        throw error;
      });
    }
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
