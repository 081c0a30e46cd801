import { setTimeout as sleep } from "node:timers/promises";
import { WebAPIRateLimitedError, type WebClient } from "@slack/web-api";
import { withOwnNames } from "@/core/room/own-names";
import type { Services } from "@/server/actions/services";
import { namesShown } from "@/server/discussions/joining";
import { codeOf } from "@/server/discussions/slack-manifest";
import type { Room } from "@/server/rooms/rooms";
import { type Shown, shownAs } from "./board";
import { escaped } from "./text";

/** The fields of Slack's messages that Milliner reads. */
export interface SlackMessage {
  ts: string;
  thread_ts?: string;
  subtype?: string;
  user?: string;
  bot_id?: string;
  text?: string;
  edited?: { ts: string };
  reply_count?: number;
  reactions?: { name: string; users: string[] }[];
  blocks?: { block_id?: string }[];
}

/** Picks out the Slack rooms whose discussions have not ended. */
export const stillRunning = { room: { status: { not: "closed" } } };

/** Slack's Web API, as one connection uses it. */
export class Workspace {
  readonly closing = new AbortController();

  constructor(
    readonly services: Services,
    readonly web: WebClient,
    readonly botUser: string,
    readonly paceMs: number,
  ) {}

  wait(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.closing.signal });
  }

  /** Does the work while nothing else, on any node, starts this channel's discussion or carries posts into it. */
  holdChannel<T>(channel: string, work: () => Promise<T>): Promise<T> {
    return this.services.locks.hold(`slack channel ${channel}`, work);
  }

  /** Waits out a rate limit. Slack has not acted on such a call, so it is safe to make again. */
  async call<T>(request: (web: WebClient) => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await request(this.web);
      } catch (error) {
        if (!(error instanceof WebAPIRateLimitedError)) throw error;
        await this.wait(error.retryAfter * 1000);
      }
    }
  }

  /** Says something that only this person sees. */
  async whisper(channel: string, user: string, text: string): Promise<void> {
    await this.call((web) =>
      web.chat.postEphemeral({ channel, user, text: escaped(text), parse: "none" }),
    );
  }

  /** A channel's messages after `oldest`, or else a thread's, from the earliest. */
  async read(channel: string, from: { oldest: string } | { ts: string }): Promise<SlackMessage[]> {
    const messages: SlackMessage[] = [];
    let cursor: string | undefined;
    do {
      const paging = { channel, cursor, limit: 200 };
      const page = await this.call<{
        messages?: unknown[];
        response_metadata?: { next_cursor?: string };
      }>(({ conversations }) =>
        "ts" in from
          ? conversations.replies({ ...paging, ...from })
          : conversations.history({ ...paging, ...from }),
      ).catch((error) => {
        if (codeOf(error) !== "thread_not_found") throw error;
      });
      messages.push(...((page?.messages ?? []) as SlackMessage[]));
      cursor = page?.response_metadata?.next_cursor;
    } while (cursor);
    return messages.sort(byTime);
  }

  async shown(room: Room): Promise<Shown> {
    const names = await namesShown(this.services.db, room);
    return shownAs(room.id, withOwnNames(names ?? {})(room.state));
  }
}

/** A `ts` has ten digits, a point and six more, so as text it sorts by time. */
export const byTime = (a: SlackMessage, b: SlackMessage): number => a.ts.localeCompare(b.ts);
