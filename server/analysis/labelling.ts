import { byKey } from "@/core/basics/collections";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Excerpt, Label, LabellingView } from "@/core/contract/labels";
import { postAt } from "@/core/room/state";
import type { Account } from "@/server/accounts/accounts";
import type { Database } from "@/server/platform/database/database";
import { sha256 } from "@/server/platform/tokens";
import { applyMasks, inOrder, Masker } from "@/server/privacy/masks/masker";
import type { MaskRules } from "@/server/privacy/masks/rules";
import { closedAfterRestore } from "@/server/privacy/restored-studies";
import { groupIdsOf } from "@/server/studies/lifecycle/membership";
import type { Study } from "@/server/studies/study";
import { blindExcerpt, publishable } from "./blind-excerpt";
import { readRaterAgreement } from "./rater-agreement";
import { type RoomHead, readScope } from "./scope";
import { readStoredDiscussion, readStoredDiscussions } from "./stored-discussions";

interface Intervention {
  /** All that a browser is told of which one it is. */
  key: string;
  roomId: string;
  postSeq: number;
}

const mostRoomsRemembered = 50_000;
const recentLabels = 20;

const versionOf = ({ id, epoch, head }: RoomHead): string => `${id} ${epoch} ${head}`;

/** Sorting by this shuffles by the design's seed, and keeps the order of old ones as new ones come. */
function keyOf({ design }: Study, roomId: string, postSeq: number): string {
  return sha256(`${design.assignment.seed} ${roomId} ${postSeq}`).slice(0, 24);
}

/** Researchers' judgements of a study's interventions, made blind to the condition. */
export class Labelling {
  /** The interventions of each version of a room's log, so that a label does not read every log again. */
  private readonly found = new Map<string, number[]>();

  constructor(
    private readonly database: Database,
    private readonly maskRules: MaskRules,
  ) {}

  /** Shows the intervention at this place in the order, or else the first that the reader has not labelled. */
  async view(study: Study, reader: Account, number?: number): Promise<Outcome<LabellingView>> {
    if (study.unsureSince) return closedAfterRestore;
    const all = await this.interventions(study);
    const labels = await this.labels(study, all);
    const own = labels.filter(({ accountId }) => accountId === reader.id);
    const others = byKey(
      labels.filter(({ accountId }) => accountId !== reader.id),
      ({ accountId }) => accountId,
    );
    const place = number && number <= all.length ? number : firstUnlabelled(all, own, 0);
    const shown = all[place - 1];
    const excerpt = shown && (await this.excerpt(study, shown));
    const label = own.find((each) => each.number === place)?.label;
    return succeed({
      total: all.length,
      progress: [
        { name: reader.name, done: own.length },
        ...[...others.values()].map((some) => ({ name: some[0]?.name ?? "", done: some.length })),
      ],
      agreement:
        own.length < all.length ? [] : await readRaterAgreement(this.database.db, study.id),
      recent: own.slice(0, recentLabels).map((each) => ({ number: each.number, ...each.label })),
      current: excerpt && { ...excerpt, number: place, key: shown.key, label },
    });
  }

  /** A second label replaces the author's first. The value is the place of their next, or 0 if none is left. */
  async save(study: Study, author: Account, key: string, label: Label): Promise<Outcome<number>> {
    if (study.unsureSince) return closedAfterRestore;
    const all = await this.interventions(study);
    const index = all.findIndex((each) => each.key === key);
    const judged = all[index];
    if (!judged)
      return fail("This post has since been hidden or erased. Go on to the next.", "not-found");
    const whose = { roomId: judged.roomId, postSeq: judged.postSeq, accountId: author.id };
    const data = { ...label, pattern: label.pattern ?? null, labelledAt: new Date() };
    await this.database.db.interventionLabel.upsert({
      where: { roomId_postSeq_accountId: whose },
      create: { ...whose, ...data },
      update: data,
    });
    return succeed(firstUnlabelled(all, await this.labels(study, all, author.id), index));
  }

  /** The facilitators' publishable posts in discussions that have ended, in the order of labelling. */
  private async interventions(study: Study): Promise<Intervention[]> {
    const { database, found } = this;
    const scope = await readScope(database, study.id);
    if (!scope) return [];
    const ready = await this.readyRooms(study);
    const rooms = scope.rooms.filter(({ id }) => ready.has(id));
    if (found.size > mostRoomsRemembered) found.clear();
    const unread = rooms.filter((room) => !found.has(versionOf(room)));
    for await (const page of readStoredDiscussions(database, { ...scope, rooms: unread })) {
      for (const discussion of page) {
        const posts = publishable(discussion.room).filter(({ kind }) => kind === "facilitator");
        found.set(
          versionOf(discussion),
          posts.map(({ seq }) => seq),
        );
      }
    }
    return rooms
      .flatMap((room) =>
        (found.get(versionOf(room)) ?? []).map((postSeq) => ({
          key: keyOf(study, room.id, postSeq),
          roomId: room.id,
          postSeq,
        })),
      )
      .sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  /** A discussion waits while someone who has withdrawn from its group has yet to be erased. */
  private async readyRooms({ id: studyId }: Study): Promise<Set<string>> {
    const { db } = this.database;
    const unerased = await db.withdrawal.findMany({ where: { erased: false } });
    const notIn = await groupIdsOf(
      db,
      unerased.map(({ participantId }) => participantId),
    );
    const rooms = await db.room.findMany({
      where: { studyId, status: "closed", groupId: { notIn } },
      select: { id: true },
    });
    return new Set(rooms.map(({ id }) => id));
  }

  /** Latest first. Those of posts that can no longer be shown are left out. */
  private async labels(study: Study, all: Intervention[], accountId?: string): Promise<Given[]> {
    const places = new Map(all.map(({ roomId, postSeq }, at) => [`${roomId} ${postSeq}`, at + 1]));
    const rows = await this.database.db.interventionLabel.findMany({
      where: { room: { studyId: study.id }, accountId },
      include: { account: { select: { name: true } } },
      orderBy: { labelledAt: "desc" },
    });
    return rows.flatMap(({ roomId, postSeq, effect, timing, account, ...row }) => {
      const number = places.get(`${roomId} ${postSeq}`);
      const label = { effect, timing, pattern: row.pattern ?? undefined } as Label;
      return number ? { number, label, accountId: row.accountId, name: account.name } : [];
    });
  }

  private async excerpt(
    study: Study,
    { roomId, postSeq }: Intervention,
  ): Promise<Excerpt | undefined> {
    const room = (await readStoredDiscussion(this.database, roomId))?.discussion.room;
    const post = room && postAt(room, postSeq);
    if (!room || !post) return undefined;
    const masker = new Masker(await this.maskRules.known({ id: study.id, study }));
    const excerpt = blindExcerpt(room, post, (text) =>
      applyMasks(text, inOrder(masker.find(text))),
    );
    // A topic that belongs to one condition would give that away, and so would its absence alone.
    const telling = study.design.conditions.some(({ topic }) => topic);
    return telling ? { ...excerpt, question: undefined } : excerpt;
  }
}

interface Given {
  number: number;
  label: Label;
  accountId: string;
  name: string;
}

/** The place of the first one from this index on that has no label, going round to the start. 0 if all have. */
function firstUnlabelled(all: Intervention[], own: Given[], from: number): number {
  const done = new Set(own.map(({ number }) => number));
  const open = all.map((_, index) => index + 1).filter((number) => !done.has(number));
  return open.find((number) => number > from) ?? open[0] ?? 0;
}
