import type pg from "pg";
import type { Head, Position } from "@/core/contract/protocol";
import type { RoomEvent } from "@/core/room/events";
import { Batches } from "@/server/platform/batches";
import type { Append, RoomStore, StoredRoom } from "./store";
import { type EventRow, eventsSql, fromRows, toRow } from "./stored-events";

const readSql = `
  SELECT id, head AS seq, epoch, "turnCount", "treatmentHash", cursor,
    simulated AND "studyId" IS NOT NULL AS "inRehearsal", "studyId" IS NOT NULL AS "inStudy",
    ${eventsSql("seq > CASE WHEN rooms.epoch = $2 THEN $3 ELSE 0 END")} AS events
  FROM rooms WHERE id = $1`;

/** Appends to many rooms at once. A room whose head has moved since its writer read it is skipped. */
const appendSql = `
  WITH moved AS (
    UPDATE rooms SET head = a.head, "turnCount" = a.turns, status = a.status,
      cursor = coalesce(a.cursor, rooms.cursor)
    FROM json_to_recordset($2) AS a(id text, epoch int, seq int, "turnCount" int,
      head int, turns int, status text, cursor jsonb)
    WHERE rooms.id = ANY($1) AND rooms.id = a.id
      AND (rooms.epoch, rooms.head, rooms."turnCount") = (a.epoch, a.seq, a."turnCount")
    RETURNING rooms.id
  ), events AS (
    INSERT INTO room_events SELECT * FROM json_populate_recordset(NULL::room_events, $3)
    WHERE "roomId" IN (SELECT id FROM moved)
  ), turns AS (
    INSERT INTO turns SELECT * FROM json_populate_recordset(NULL::turns, $4)
    WHERE "roomId" IN (SELECT id FROM moved)
  )
  SELECT coalesce(json_agg(id), '[]') AS ids FROM moved`;

/** The room log in Postgres. Appends that arrive during one commit share the next. */
export class RoomLog implements RoomStore {
  private readonly appends = new Batches<Append, boolean>({
    work: (appends) => this.write(appends),
    // Two appends to one room go in separate batches, since one statement cannot move a head twice.
    keysOf: ({ roomId }) => [roomId],
    most: 500,
  });

  constructor(private readonly pool: pg.Pool) {}

  async read(roomId: string, { epoch, seq }: Position): Promise<StoredRoom | undefined> {
    type Row = Omit<StoredRoom, "events"> & { events: EventRow[] };
    const [row] = (
      await this.pool.query<Row>({ name: "read", text: readSql, values: [roomId, epoch, seq] })
    ).rows;
    return row && { ...row, events: fromRows(row.events) };
  }

  async heads(roomIds: string[]): Promise<(Head & { id: string })[]> {
    const text = `SELECT coalesce(json_agg(h), '[]') AS heads
      FROM (SELECT id, head AS seq, epoch, "turnCount" FROM rooms WHERE id = ANY($1)) h`;
    return (await this.pool.query({ name: "heads", text, values: [roomIds] })).rows[0].heads;
  }

  /** The heads of those rooms whose events since a position, if any, are all of these types. */
  async withNothingBut(
    types: RoomEvent["type"][],
    positions: (Position & { id: string })[],
  ): Promise<{ id: string; seq: number }[]> {
    if (positions.length === 0) return [];
    const text = `SELECT coalesce(json_agg(h), '[]') AS heads FROM (
      SELECT id, head AS seq FROM json_to_recordset($1) AS known(id text, epoch int, seq int)
      JOIN rooms USING (id, epoch)
      WHERE head = known.seq OR NOT EXISTS (
        SELECT FROM room_events e WHERE "roomId" = id AND e.seq > known.seq AND type <> ALL($2))) h`;
    return (await this.pool.query(text, [JSON.stringify(positions), types])).rows[0].heads;
  }

  /** Every started room that may still have work due. */
  async watched(): Promise<string[]> {
    const { rows } = await this.pool.query(
      "SELECT coalesce(json_agg(id), '[]') AS ids FROM rooms WHERE watched AND status <> 'waiting'",
    );
    return rows[0].ids;
  }

  append(append: Append): Promise<boolean> {
    return this.appends.add(append);
  }

  private async write(appends: Append[]): Promise<boolean[]> {
    const heads = appends.map(({ roomId, expected, events, turns, status, cursor }) => ({
      id: roomId,
      ...expected,
      head: expected.seq + events.length,
      turns: expected.turnCount + turns.length,
      status,
      cursor: turns.length > 0 ? cursor : undefined,
    }));
    const events = appends.flatMap(({ roomId, events }) =>
      events.map((event) => ({ roomId, ...toRow(event) })),
    );
    const turns = appends.flatMap(({ roomId, expected, turns }) =>
      turns.map((turn, index) => ({ roomId, number: expected.turnCount + index + 1, ...turn })),
    );
    const { rows } = await this.pool.query<{ ids: string[] }>({
      name: "append",
      text: appendSql,
      values: [
        heads.map(({ id }) => id),
        ...[heads, events, turns].map((rows) => JSON.stringify(rows)),
      ],
    });
    const stored = new Set(rows[0]?.ids);
    return appends.map(({ roomId }) => stored.has(roomId));
  }
}
