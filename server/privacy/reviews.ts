import type { Database, Tx } from "@/server/platform/database/database";
import type { Rooms } from "@/server/rooms/rooms";

export interface Unreviewed {
  roomId: string;
  postSeq: number;
  /** A researcher hid it. Otherwise it may quote someone who withdrew. */
  hidden: boolean;
  text: string;
}

/** The posts whose text stays out of exports, in the rooms whose ids are `$1`. */
export const unreviewedSql = `
  SELECT "roomId", "postSeq", bool_or(hidden) AS hidden FROM (
    SELECT "roomId", "postSeq", false AS hidden, settled FROM reviews WHERE "roomId" = ANY($1)
    UNION ALL SELECT "roomId", (data->>'post')::int, true, false FROM room_events
    WHERE "roomId" = ANY($1) AND type = 'post-hidden'
  ) marks GROUP BY 1, 2 HAVING NOT bool_or(settled)`;

export async function markReview(
  tx: Tx,
  roomId: string,
  postSeq: number,
  settled: boolean,
): Promise<void> {
  await tx.review.upsert({
    where: { roomId_postSeq: { roomId, postSeq } },
    create: { roomId, postSeq, settled },
    update: { settled },
  });
}

/** Erases the model's words in the turn that wrote this event, and in every turn that saw it. */
export async function eraseTurns(tx: Tx, roomId: string, seq: number): Promise<void> {
  await tx.$executeRaw`
    UPDATE turns SET draft = NULL, reasoning = NULL, detail = split_part(detail, ':', 1),
      calls = (SELECT coalesce(jsonb_agg(jsonb_build_object('reply', '')), '[]') FROM jsonb_array_elements(calls))
    WHERE "roomId" = ${roomId} AND ("seenSeq" >= ${seq} OR "postSeq" = ${seq})`;
}

/** A researcher's look at the posts that may not be fit to publish. */
export class Reviews {
  constructor(
    private readonly database: Database,
    private readonly rooms: Rooms,
  ) {}

  /** `id` is a study's or a room's. */
  async unreviewed(id: string): Promise<Unreviewed[]> {
    const { db, pool } = this.database;
    const rooms = await db.room.findMany({
      where: { OR: [{ id }, { studyId: id }] },
      select: { id: true },
    });
    const { rows } = await pool.query<Unreviewed>(
      `SELECT v.*, concat_ws(' · Option: ', e.text, (
         SELECT string_agg(o.text, ', ') FROM room_events o
         WHERE o."roomId" = e."roomId" AND o.type = 'option-added' AND o.data->'post' = to_jsonb(e.seq)
       )) AS text FROM (${unreviewedSql}) v
       JOIN room_events e ON e."roomId" = v."roomId" AND e.seq = v."postSeq" ORDER BY 1, 2`,
      [rooms.map((room) => room.id)],
    );
    return rows;
  }

  /** Clears a post for export, or erases it with all that came of it. */
  async settle(roomId: string, postSeq: number, erase: boolean): Promise<void> {
    if (!(await this.unreviewed(roomId)).some((post) => post.postSeq === postSeq)) return;
    await this.database.db.$transaction(async (tx) => {
      await markReview(tx, roomId, postSeq, true);
      if (!erase) return;
      await tx.room.updateMany({ where: { id: roomId }, data: { epoch: { increment: 1 } } });
      const raised = { type: "option-added", data: { path: ["post"], equals: postSeq } };
      await tx.roomEvent.updateMany({
        where: { roomId, OR: [{ seq: postSeq }, raised] },
        data: { text: null },
      });
      await tx.idea.updateMany({ where: { roomId, postSeq }, data: { label: "" } });
      await eraseTurns(tx, roomId, postSeq);
    });
    if (this.rooms.cached(roomId)) await this.rooms.refresh(roomId);
  }
}
