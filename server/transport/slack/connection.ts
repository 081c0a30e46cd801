import { setTimeout as sleep } from "node:timers/promises";
import { LogLevel, SocketModeClient } from "@slack/socket-mode";
import type { Services } from "@/server/actions/services";
import type { SlackTokens } from "@/server/discussions/slack-app";
import { adviceOn, codeOf } from "@/server/discussions/slack-manifest";
import { logFault } from "@/server/platform/log";
import { Incoming } from "./incoming";
import { Outgoing } from "./outgoing";
import {
  type ButtonPress,
  noteOf,
  onCommand,
  onForm,
  onPress,
  type SentForm,
  type SlashCommand,
} from "./requests";
import { emojiOf, escaped } from "./text";
import { type SlackMessage, stillRunning, Workspace } from "./workspace";

type Event =
  | (SlackMessage & {
      type: "message";
      channel: string;
      message?: SlackMessage;
      deleted_ts?: string;
    })
  | {
      type: "reaction_added" | "reaction_removed";
      user: string;
      reaction: string;
      item: { channel?: string; ts: string };
    };

type Envelope = { ack(answer?: object): Promise<void> } & (
  | { type: "events_api"; body: { event: Event } }
  | { type: "slash_commands"; body: SlashCommand }
  | { type: "interactive"; body: ButtonPress | SentForm }
);

/** Slack waits three seconds for an answer. */
const answerWithinMs = 2_300;

/**
 * One node's socket to Slack. Every web node has one, and Slack sends each event to any one of them.
 * It is never reopened: the SDK's own reconnection throws where nothing can catch it.
 */
export class Connection {
  isOpen = true;
  /** Work under way, by name, so that none is begun twice. */
  private readonly tasks = new Map<unknown, Promise<void>>();
  /** Channels in which something may have been missed. */
  private readonly behind = new Set<string>();

  private constructor(
    private readonly slack: Workspace,
    private readonly socket: SocketModeClient,
  ) {
    socket.on("disconnected", () => {
      this.isOpen = false;
    });
    socket.on("slack_event", (envelope: Envelope) =>
      this.run(envelope, () => this.receive(envelope)),
    );
  }

  static async open(
    services: Services,
    { appToken, botToken }: SlackTokens,
    paceMs: number,
  ): Promise<Connection> {
    const { slackApp, db } = services;
    const web = await slackApp.client(botToken);
    const { user_id = "" } = await web.auth.test();
    const { clientOptions } = slackApp;
    const socket = new SocketModeClient({
      appToken,
      clientOptions,
      autoReconnectEnabled: false,
      logLevel: LogLevel.ERROR,
    });
    const connection = new Connection(new Workspace(services, web, user_id, paceMs), socket);
    const running = await db.slackRoom.findMany({ where: stillRunning });
    for (const { channelId } of running) connection.behind.add(channelId);
    const timeout = setTimeout(() => void socket.disconnect(), 15_000);
    await socket.start().finally(() => clearTimeout(timeout));
    await connection.work().catch(logFault("Following Slack failed"));
    return connection;
  }

  /** Starts whatever is due: reading channels that are behind, and writing to those whose rooms have changed. */
  async work(): Promise<void> {
    const { slack } = this;
    const { db, locks } = slack.services;
    for (const channel of this.behind) this.run(`read ${channel}`, () => this.hear(channel));
    const changed = await db.$queryRaw<{ roomId: string; channelId: string; isNew: boolean }[]>`
      SELECT "roomId", "channelId", "shownHead" = 0 AS "isNew" FROM slack_rooms JOIN rooms ON id = "roomId"
      WHERE (epoch, head) <> ("shownEpoch", "shownHead")`;
    for (const { roomId, channelId, isNew } of changed)
      this.run(`write ${roomId}`, async () => {
        await locks.hold(`slack writing ${channelId}`, () =>
          new Outgoing(slack, roomId, channelId).bringUpToDate(),
        );
        // Someone may have answered the first message before Slack had confirmed it.
        if (isNew) this.behind.add(channelId);
      });
  }

  async close(): Promise<void> {
    this.slack.closing.abort();
    if (this.isOpen) void this.socket.disconnect();
    await Promise.all(this.tasks.values());
  }

  /** After a fault the task keeps its name for a while, which puts off the next try. */
  private run(name: unknown, task: () => Promise<void>): void {
    const { slack } = this;
    if (this.tasks.has(name) || slack.closing.signal.aborted) return;
    const running = task().catch(async (error) => {
      if (slack.closing.signal.aborted) return;
      this.report(error);
      await slack.wait(slack.paceMs * (codeOf(error) ? 25 : 2)).catch(() => undefined);
    });
    this.tasks.set(
      name,
      running.finally(() => this.tasks.delete(name)),
    );
  }

  private report(error: unknown): string {
    logFault("Work for Slack failed")(error);
    if (codeOf(error)) this.slack.services.slackApp.trouble = adviceOn(error, "console");
    return adviceOn(error);
  }

  /** Catches up first if it must, so that posts keep their order. What fails is read again later. */
  private async hear(channel: string, work?: (incoming: Incoming) => Promise<void>): Promise<void> {
    const behind = this.behind.delete(channel);
    await Incoming.during(this.slack, channel, async (incoming) => {
      if (behind) await incoming.catchUp();
      await work?.(incoming);
    }).catch((error) => {
      this.behind.add(channel);
      throw error;
    });
  }

  private async onEvent(event: Event): Promise<void> {
    if (event.type === "message") {
      const { channel, deleted_ts, message = event } = event;
      return this.hear(channel, (incoming) =>
        deleted_ts ? incoming.deleted(deleted_ts) : incoming.said(message),
      );
    }
    if (event.type !== "reaction_added" && event.type !== "reaction_removed") return;
    const { item, user, type } = event;
    const emoji = emojiOf(event.reaction);
    if (emoji && item.channel)
      await this.hear(item.channel, (incoming) =>
        incoming.reacted(item.ts, user, emoji, type === "reaction_added"),
      );
  }

  private async receive(envelope: Envelope): Promise<void> {
    const { slack } = this;
    // An answer that cannot be sent must not stop the work. Slack sends the event again, which does no harm.
    const ack = (answer?: object): Promise<void> => envelope.ack(answer).catch(() => undefined);
    if (envelope.type === "events_api") {
      // Unless it is slow, an event is stored first, so that Slack sends it again if this node dies.
      const stored = this.onEvent(envelope.body.event);
      await Promise.race([stored, sleep(answerWithinMs, undefined, { ref: false })]);
      await ack();
      return stored;
    }
    /** What comes too late for the answer itself is said in the channel, to its sender alone. */
    const answer = async (
      work: Promise<string | undefined>,
      channel: string,
      user: string,
      inTime?: (text: string) => object,
    ): Promise<void> => {
      const told = work.catch((error) =>
        codeOf(error) === "not_in_channel" ? adviceOn(error) : this.report(error),
      );
      const early =
        inTime && (await Promise.race([told, sleep(answerWithinMs, undefined, { ref: false })]));
      await ack(early ? inTime(early) : undefined);
      const text = await told;
      if (text && !early) await slack.whisper(channel, user, text);
    };
    if (envelope.type === "slash_commands") {
      const { body } = envelope;
      return answer(onCommand(slack, body), body.channel_id, body.user_id, (text) => ({
        text: escaped(text),
      }));
    }
    const { body } = envelope;
    if (body.type === "block_actions")
      return answer(onPress(slack, body), body.channel.id, body.user.id);
    if (body.type !== "view_submission") return ack();
    // The form stays open with what was typed, and shows the refusal under one of its fields.
    const { values } = body.view.state;
    const field =
      ["text", "question"].find((name) => name in values) ?? Object.keys(values)[0] ?? "";
    return answer(onForm(slack, body), noteOf(body).channel, body.user.id, (text) => ({
      response_action: "errors",
      errors: { [field]: text },
    }));
  }
}
