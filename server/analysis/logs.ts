import type { Database } from "@/server/platform/database/database";
import type { EventRow } from "@/server/rooms/stored-events";

type Columns = { [Name in keyof EventRow]-?: EventRow[Name][] };

/** An array for each column takes Postgres and Node half as long as an object for each row. */
const columnsSql = `
  SELECT "roomId", json_agg(seq) AS seq, json_agg(version) AS version, json_agg(type) AS type, json_agg(at) AS at,
    json_agg(by) AS by, json_agg("commandId") AS "commandId", json_agg(data) AS data, json_agg(text) AS text
  FROM room_events WHERE "roomId" = ANY($1) GROUP BY 1`;

function rowsOf({ seq, version, type, at, by, commandId, data, text }: Columns): EventRow[] {
  const rowAt = (n: number): Record<keyof EventRow, unknown> => ({
    seq: seq[n],
    version: version[n],
    type: type[n],
    at: at[n],
    by: by[n],
    commandId: commandId[n],
    data: data[n],
    text: text[n],
  });
  return seq.map((_, n) => rowAt(n) as EventRow).sort((a, b) => a.seq - b.seq);
}

/** The whole logs of several rooms, by their ids. */
export async function readLogs(
  pool: Database["pool"],
  roomIds: string[],
): Promise<Map<string, EventRow[]>> {
  const { rows } = await pool.query<Columns & { roomId: string }>(columnsSql, [roomIds]);
  return new Map(rows.map((columns) => [columns.roomId, rowsOf(columns)]));
}
