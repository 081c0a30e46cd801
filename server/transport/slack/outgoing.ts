import type { Emoji } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { codeOf } from "@/server/discussions/slack-manifest";
import type { SlackMessage as Row } from "@/server/platform/database/generated/client";
import { log } from "@/server/platform/log";
import { fingerprint } from "@/server/platform/tokens";
import { type Message, messagesOf } from "./messages";
import { clipped, emojiNames, inert } from "./text";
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

/** Compares a channel with what its room says should be in it, and mends the difference. It is safe to repeat. */
export class Outgoing {
  private rows: Row[] = [];

  constructor(
    private readonly slack: Workspace,
    private readonly roomId: string,
    private readonly channel: string,
  ) {}

  /** Makes one change at a time and then looks again, so that a post that is hidden while it waits is never sent. */
  async bringUpToDate(): Promise<void> {
    const { slack, roomId } = this;
    const { db, rooms } = slack.services;
    for (let last: string | undefined; ; ) {
      const room = await rooms.refresh(roomId);
      if (!room) return;
      this.rows = await db.slackMessage.findMany({ where: { roomId } });
      const due = messagesOf(await slack.shown(room)).filter(
        (message) => this.row(message.id)?.versionId !== fingerprint(message.blocks),
      );
      // A busy board gives way, or nothing after it would ever be sent.
      const next = due.find(({ id }) => id !== last) ?? due[0];
      if (next) await this.send(next, room.state.startedAt || slack.services.clock.now());
      else if (!(await this.react(room.state))) {
        const data = { shownEpoch: room.epoch, shownHead: room.state.seq };
        await db.slackRoom.updateMany({ where: { roomId }, data });
        return;
      }
      last = next?.id;
      await slack.wait(slack.paceMs);
    }
  }

  private row(id: string): Row | undefined {
    return this.rows.find((row) => row.id === id);
  }

  private rowOfPost(seq: number | undefined): Row | undefined {
    return this.rows.find(({ posts }) => seq !== undefined && posts.includes(seq));
  }

  /** An answer to something that was said in a thread stays in that thread. */
  private threadOf({ post }: Message): string | undefined {
    const parent = this.rowOfPost(post?.replyTo);
    return parent?.threadId ?? ((post?.voice?.inThread && parent?.slackId) || undefined);
  }

  private async send(message: Message, since: number): Promise<void> {
    const { slack, roomId, channel } = this;
    const { db } = slack.services;
    const { id, username, post } = message;
    const row = this.row(id);
    const thread = row ? (row.threadId ?? undefined) : this.threadOf(message);
    const mark = `${roomId} ${id}`;
    const content = {
      channel,
      text: inert(clipped(message.text, 300)),
      blocks: message.blocks.map((block, place) =>
        place === 0 ? { ...block, block_id: mark } : block,
      ),
      parse: "none",
      link_names: false,
    } as const;

    let ts = row?.slackId ?? undefined;
    if (row && !ts) {
      // It was sent before and no answer was stored, so it may have arrived.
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

  /** Adds one of the agents' reactions, and resolves to whether there was one to add. */
  private async react({ posts, setup }: RoomState): Promise<boolean> {
    const { slack, roomId, channel } = this;
    for (const { seq, reactions = {} } of posts)
      for (const [emoji, by] of Object.entries(reactions)) {
        const [name = ""] = emojiNames[emoji as Emoji];
        const id = `reaction-${seq}-${name}`;
        if (!setup.agents.some((agent) => by.includes(agent.id)) || this.row(id)) continue;
        const timestamp = this.rowOfPost(seq)?.slackId;
        if (!timestamp) continue;
        await slack.call((web) => web.reactions.add({ channel, timestamp, name })).catch(passOver);
        await slack.services.db.slackMessage.createMany({ data: { roomId, id, posts: [] } });
        return true;
      }
    return false;
  }
}
