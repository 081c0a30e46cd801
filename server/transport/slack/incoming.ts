import { storable } from "@/core/basics/text";
import { byClock, byStaff, type Emoji, reactionEmoji } from "@/core/room/events";
import { nameOf, postAt } from "@/core/room/state";
import { isEdited } from "@/core/room/words";
import { botName } from "@/server/discussions/slack-manifest";
import type { SlackMessage as Row } from "@/server/platform/database/generated/client";
import { languageOf } from "@/server/platform/language";
import type { Room } from "@/server/rooms/rooms";
import { introId } from "./messages";
import { act, refusalInWords, seatOf } from "./seating";
import { emojiOf, fromSlack } from "./text";
import { byTime, type SlackMessage, stillRunning, type Workspace } from "./workspace";

/** The subtypes of message in which a person says something. */
const spoken = [undefined, "thread_broadcast", "file_share", "me_message"];

/** The version of a deleted message. It sorts after the time of any edit. */
const gone = "gone";

/** Only staff may erase a post, so Slack does that for its author. */
const bySlack = byStaff("slack");

/** Carries what people do in a channel into its running discussion. Everything here is safe to repeat. */
export class Incoming {
  private constructor(
    private readonly slack: Workspace,
    private readonly channel: string,
    private readonly roomId: string,
    /** The `ts` of the message that says that the channel is being recorded. Nothing before it is read. */
    private readonly since: string,
  ) {}

  /** Does the work if the channel has a discussion, and only while no other node is working on that channel. */
  static during(
    slack: Workspace,
    channel: string,
    work: (incoming: Incoming) => Promise<void>,
  ): Promise<void> {
    const { db } = slack.services;
    return slack.holdChannel(channel, async () => {
      const room = { channelId: channel, ...stillRunning };
      const intro = await db.slackMessage.findFirst({ where: { id: introId, room } });
      if (intro?.slackId) await work(new Incoming(slack, channel, intro.roomId, intro.slackId));
    });
  }

  /** A new message, or a new wording of one. */
  async said(message: SlackMessage): Promise<void> {
    const { slack, roomId } = this;
    const { rooms } = slack.services;
    const { ts, user, thread_ts: root = ts } = message;
    if (message.subtype === "tombstone") return this.deleted(ts);
    if (!user || user === slack.botUser || message.bot_id || !spoken.includes(message.subtype))
      return;
    if (ts <= this.since || root < this.since) return;
    const versionId = message.edited?.ts ?? "";
    const [row, room] = [await this.row(ts), await rooms.refresh(roomId)];
    if (!room || (row && row.versionId >= versionId)) return;
    const text = storable(
      fromSlack(message.text ?? "", (other) => this.nameOf(room, other)),
    ).trim();
    const earlier = postAt(room.state, row?.posts.at(-1));
    if (!row && !text) return;

    const threadId = root === ts ? undefined : root;
    const replyTo = threadId ? (await this.row(threadId))?.posts.at(-1) : undefined;
    const posts = row?.posts ?? [];
    if (earlier?.text !== text || isEdited(earlier)) {
      const acted = await act(
        slack,
        room,
        user,
        { type: "post", text, replyTo },
        `${ts} ${versionId}`,
      );
      if (acted.refusal === "left-out") return;
      // A log is only added to, so an edit is a new post.
      if (earlier) await rooms.submit(roomId, byClock, { type: "mark-edited", post: earlier.seq });
      if (!acted.refusal) posts.push(acted.seq);
      else if (text) {
        const why = refusalInWords(room, acted.refusal);
        await slack.whisper(
          this.channel,
          user,
          languageOf(room.state.setup.language).ui("slack.notRecorded", { why }),
        );
      }
    }
    await this.remember(ts, { threadId, posts, versionId });
  }

  async deleted(ts: string): Promise<void> {
    const { reviews } = this.slack.services;
    const row = await this.row(ts);
    if (row && (!row.byPerson || row.versionId === gone)) return;
    if (ts <= this.since) return;
    for (const target of row?.posts ?? [])
      await reviews.settle(this.roomId, bySlack, target, "erase");
    // The row stays, so that the message is not taken for new if Slack sends it again.
    await this.remember(ts, { posts: [], versionId: gone });
  }

  /** A reaction seats nobody: only a post or a button does. */
  async reacted(ts: string, user: string, emoji: Emoji, on: boolean): Promise<void> {
    const { rooms } = this.slack.services;
    const room = await rooms.refresh(this.roomId);
    const post = room && postAt(room.state, (await this.row(ts))?.posts.at(-1));
    const seat = seatOf(this.slack, this.roomId, user);
    if (post && Boolean(post.reactions?.[emoji]?.includes(seat)) !== on)
      await rooms.submit(this.roomId, seat, { type: "react", post: post.seq, emoji, on });
  }

  /** Slack does not keep events for an app that is away, so the channel is read again from the discussion's start. */
  async catchUp(): Promise<void> {
    const { slack, channel, roomId, since } = this;
    const { db, rooms } = slack.services;
    const top = await slack.read(channel, { oldest: since });
    const found = new Map(top.map((message) => [message.ts, message]));
    for (const ts of [
      since,
      ...top.filter((message) => message.reply_count).map((message) => message.ts),
    ])
      for (const message of await slack.read(channel, { ts })) found.set(message.ts, message);
    // Deletions come first, so that the AI answers no new post with deleted words in view.
    const known = () => db.slackMessage.findMany({ where: { roomId, posts: { isEmpty: false } } });
    for (const { slackId } of await known())
      if (slackId && !found.has(slackId)) await this.deleted(slackId);
    for (const message of [...found.values()].sort(byTime)) await this.said(message);

    for (const { slackId, posts } of await known()) {
      const message = found.get(slackId ?? "");
      const room = message && (await rooms.open(roomId));
      const post = room && postAt(room.state, posts.at(-1));
      if (!post) continue;
      for (const emoji of reactionEmoji) {
        const users = (message.reactions ?? []).flatMap(({ name, users }) =>
          emojiOf(name) === emoji ? users : [],
        );
        const wanted = users.map((user) => seatOf(slack, roomId, user));
        for (const { seat } of room.state.people) {
          const on = wanted.includes(seat);
          if (on !== Boolean(post.reactions?.[emoji]?.includes(seat)))
            await rooms.submit(roomId, seat, { type: "react", post: post.seq, emoji, on });
        }
      }
    }
  }

  /** Stores which posts a person's message has become, and from which version of it. */
  private async remember(
    ts: string,
    version: { threadId?: string; posts: number[]; versionId: string },
  ): Promise<void> {
    const { roomId } = this;
    const data = { ...version, slackId: ts, byPerson: true };
    await this.slack.services.db.slackMessage.upsert({
      where: { roomId_id: { roomId, id: ts } },
      create: { roomId, id: ts, ...data },
      update: data,
    });
  }

  private row(slackId: string): Promise<Row | null> {
    return this.slack.services.db.slackMessage.findFirst({
      where: { roomId: this.roomId, slackId },
    });
  }

  /** A room's log knows people by their pseudonyms, and nothing of those who have no seat. */
  private nameOf({ id, state }: Room, user: string): string {
    if (user === this.slack.botUser) return botName;
    return (
      nameOf(state, seatOf(this.slack, id, user)) ??
      languageOf(state.setup.language).ui("room.someone")
    );
  }
}
