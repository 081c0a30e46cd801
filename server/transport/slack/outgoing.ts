import type { Emoji } from "@/core/room/events";
import { postsAfter } from "@/core/room/state";
import { codeOf } from "@/server/discussions/slack-manifest";
import type { SlackMessage as Row } from "@/server/platform/database/generated/client";
import { log } from "@/server/platform/log";
import { fingerprint } from "@/server/platform/tokens";
import type { Room } from "@/server/rooms/rooms";
import { type Message, messagesOf } from "./messages";
import { emojiNames, forNotification } from "./text";
import type { Workspace } from "./workspace";

/** Refusals that concern one message, and would come again. They must not hold up the rest. */
const lasting = [
  "is_archived",
  "message_not_found",
  "cant_update_message",
  "edit_window_closed",
  "invalid_blocks",
  "msg_too_long",
  "msg_blocks_too_long",
  "cannot_reply_to_message",
  "already_reacted",
  "too_many_emoji",
  "too_many_reactions",
];

function passOver(error: unknown): undefined {
  const code = codeOf(error) ?? "";
  if (!lasting.includes(code)) throw error;
  log.warn(`Slack refused a message: ${code}`);
}

/** One call to Slack that is due. Its id is that of the row which records it. */
interface Change {
  id: string;
  make(): Promise<void>;
}

/** Compares a channel with what its room says should be in it, and mends the difference. It is safe to repeat. */
export class Outgoing {
  constructor(
    private readonly slack: Workspace,
    private readonly roomId: string,
    private readonly channel: string,
  ) {}

  /** Compares again whenever the room has changed, so that a post that is hidden while it waits is never sent. */
  async bringUpToDate(): Promise<void> {
    const { slack, roomId } = this;
    const { db, rooms } = slack.services;
    const before = await db.slackRoom.findUnique({ where: { roomId } });
    let seen = { shownEpoch: -1, shownHead: -1 };
    let due: Change[] = [];
    for (let last: string | undefined; ; ) {
      const room = await rooms.refresh(roomId);
      if (!room) return;
      if (due.length === 0 || room.epoch !== seen.shownEpoch || room.state.seq !== seen.shownHead) {
        seen = { shownEpoch: room.epoch, shownHead: room.state.seq };
        const head = before?.shownEpoch === room.epoch ? before.shownHead : 0;
        // New posts change no earlier post's message, so after posts alone those need no comparing.
        const onlyPosts = postsAfter(room.state, head).length === room.state.seq - head;
        due = await this.compare(room, onlyPosts ? head : 0);
      }
      // A busy board gives way, or nothing after it would ever be sent.
      const [next] = due.splice(due.length > 1 && due[0]?.id === last ? 1 : 0, 1);
      if (!next) break;
      await next.make();
      last = next.id;
      await slack.wait(slack.paceMs);
    }
    await db.slackRoom.updateMany({ where: { roomId }, data: seen });
  }

  /** The messages that are missing or outdated, and then the agents' reactions that are missing. Posts up to `after` are known to be right. */
  private async compare(room: Room, after: number): Promise<Change[]> {
    const { slack, roomId } = this;
    const { db, clock } = slack.services;
    const shown = await slack.shown(room);
    const messages = messagesOf(shown, after);
    const only = after > 0 ? { in: messages.map(({ id }) => id) } : undefined;
    const stored = await db.slackMessage.findMany({ where: { roomId, id: only } });
    const rows = new Map(stored.map((row) => [row.id, row]));
    const sentAs = new Map(stored.flatMap((row) => row.posts.map((seq) => [seq, row.slackId])));
    const { startedAt, setup } = shown.room;
    const due: Change[] = [];
    for (const message of messages) {
      const row = rows.get(message.id);
      if (row?.versionId !== fingerprint(message.blocks))
        due.push({ id: message.id, make: () => this.send(message, row, startedAt || clock.now()) });
    }
    for (const { seq, reactions = {} } of postsAfter(shown.room, after))
      for (const [emoji, by] of Object.entries(reactions)) {
        const [name = ""] = emojiNames[emoji as Emoji];
        const id = `reaction-${seq}-${name}`;
        const timestamp = sentAs.get(seq);
        if (timestamp && !rows.has(id) && setup.agents.some((agent) => by.includes(agent.id)))
          due.push({ id, make: () => this.react(id, timestamp, name) });
      }
    return due;
  }

  /** An answer to something that was said in a thread stays in that thread. */
  private async threadOf({ post }: Message): Promise<string | undefined> {
    if (!post?.replyTo) return undefined;
    const parent = await this.slack.services.db.slackMessage.findFirst({
      where: { roomId: this.roomId, posts: { has: post.replyTo } },
    });
    return parent?.threadId ?? ((post.voice?.inThread && parent?.slackId) || undefined);
  }

  private async send(message: Message, row: Row | undefined, since: number): Promise<void> {
    const { slack, roomId, channel } = this;
    const { db } = slack.services;
    const { id, username, post } = message;
    const thread = row ? (row.threadId ?? undefined) : await this.threadOf(message);
    const mark = `${roomId} ${id}`;
    const content = {
      channel,
      text: forNotification(message.text),
      blocks: message.blocks.map((block, place) =>
        place === 0 ? { ...block, block_id: mark } : block,
      ),
      parse: "none",
      link_names: false,
    } as const;

    let ts = row?.slackId ?? undefined;
    if (row && !ts) {
      // The message was sent before and no answer was stored, so it may have arrived.
      const from = thread ? { ts: thread } : { oldest: (since / 1000 - 5).toFixed(6) };
      const sent = await slack.read(channel, from);
      ts = sent.find(
        ({ user, bot_id, blocks }) =>
          (bot_id || user === slack.botUser) && blocks?.[0]?.block_id === mark,
      )?.ts;
    }
    if (!row)
      await db.slackMessage.createMany({
        data: { roomId, id, threadId: thread, posts: post ? [post.seq] : [] },
      });
    const sender = {
      username,
      thread_ts: thread,
      mrkdwn: false,
      unfurl_links: false,
      unfurl_media: false,
    };
    const answer = await slack
      .call<{ ts?: string }>(({ chat }) =>
        ts ? chat.update({ ...content, ts }) : chat.postMessage({ ...content, ...sender }),
      )
      .catch(passOver);
    const data = { slackId: ts ?? answer?.ts, versionId: fingerprint(message.blocks) };
    await db.slackMessage.updateMany({ where: { roomId, id }, data });
  }

  private async react(id: string, timestamp: string, name: string): Promise<void> {
    const { slack, roomId, channel } = this;
    await slack.call((web) => web.reactions.add({ channel, timestamp, name })).catch(passOver);
    await slack.services.db.slackMessage.createMany({ data: { roomId, id, posts: [] } });
  }
}
