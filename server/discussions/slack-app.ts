import type { WebClient, WebClientOptions } from "@slack/web-api";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Config } from "@/server/platform/config";
import type { Db } from "@/server/platform/database/database";
import type { KeySafe } from "@/server/platform/key-safe";
import type { Peers } from "@/server/platform/peers";
import { sha256 } from "@/server/platform/tokens";
import { adviceOn, reinstall, scopes } from "./slack-manifest";

export interface SlackTokens {
  appToken: string;
  botToken: string;
}

/** The Slack app that this server is connected to, if any. Slack's SDK is loaded only to talk to one. */
export class SlackApp {
  /** What last went wrong on this node's connection, for the console. */
  trouble?: string;

  constructor(
    private readonly db: Db,
    private readonly keys: KeySafe,
    private readonly config: Config,
    private readonly secret: string,
    private readonly peers: Peers,
  ) {}

  /** The SDK's own retries are off, since a post whose answer was lost would be sent twice. */
  get clientOptions(): WebClientOptions {
    return {
      slackApiUrl: this.config.SLACK_API_URL,
      retryConfig: { retries: 0 },
      rejectRateLimitedCalls: true,
      timeout: 10_000,
    };
  }

  async client(token: string): Promise<WebClient> {
    const { WebClient, LogLevel } = await import("@slack/web-api");
    return new WebClient(token, { ...this.clientOptions, logLevel: LogLevel.ERROR });
  }

  async tokens(): Promise<(SlackTokens & { from: "console" | "environment" }) | undefined> {
    const sealed = (await this.db.slackApp.findFirst())?.sealedTokens;
    const { SLACK_APP_TOKEN: appToken, SLACK_BOT_TOKEN: botToken } = this.config;
    try {
      if (sealed) return { ...JSON.parse(this.keys.unseal(sealed)), from: "console" };
    } catch {
      this.trouble = "The tokens were stored under another server's secret. Paste them again.";
    }
    if (appToken && botToken) return { appToken, botToken, from: "environment" };
    if (appToken || botToken) this.trouble = "Set both SLACK_APP_TOKEN and SLACK_BOT_TOKEN.";
    return undefined;
  }

  /** The chosen account or, until one is chosen, the first admin. Nobody, if the chosen one has been shut. */
  async owner(): Promise<{ id: string } | null> {
    const app = await this.db.slackApp.findFirst();
    const where = { status: "active", ...(app ? { id: app.ownerId } : { role: "admin" }) };
    return this.db.account.findFirst({
      where,
      orderBy: { createdAt: "asc" },
      select: { id: true },
    });
  }

  /** Without `tokens`, those that are stored stay. */
  async save(ownerId: string, capUsd: number, tokens?: SlackTokens): Promise<void> {
    const data = {
      ownerId,
      capUsd,
      sealedTokens: tokens && this.keys.seal(JSON.stringify(tokens)),
    };
    await this.db.slackApp.upsert({
      where: { id: "slack" },
      create: { id: "slack", ...data },
      update: data,
    });
    this.peers.tellAll("slack-tokens");
  }

  async disconnect(): Promise<void> {
    await this.db.slackApp.updateMany({ data: { sealedTokens: null } });
    this.peers.tellAll("slack-tokens");
    this.trouble = undefined;
  }

  /** What to do about the scopes that the bot lacks, if it lacks any. */
  async missingScopes(bot: WebClient): Promise<string | undefined> {
    const granted = (await bot.auth.test()).response_metadata?.scopes;
    const missing = scopes.filter((scope) => granted && !granted.includes(scope));
    return missing.length > 0 ? reinstall(missing.join(", ")) : undefined;
  }

  async test({ appToken, botToken }: SlackTokens): Promise<Outcome<string>> {
    let token = "bot token";
    try {
      const missing = await this.missingScopes(await this.client(botToken));
      if (missing) return fail(missing);
      token = "app-level token";
      await (await this.client(appToken)).apps.connections.open();
      this.trouble = undefined;
      return succeed("Both tokens work. In a channel, type /invite @Milliner and then /milliner.");
    } catch (error) {
      return fail(`The ${token} did not work. ${adviceOn(error, "console")}`);
    }
  }

  /** Stands in for a browser's secret. A Slack user's id is no secret, so it must not prove a seat by itself. */
  deviceOf(user: string): string {
    return sha256(`${this.secret} slack ${user}`);
  }
}
