import type { Treatment } from "@/server/facilitation/treatment";
import type { Database } from "@/server/platform/database/database";
import type { Group, Participant, Room } from "@/server/platform/database/generated/client";
import { type Outage, outages } from "@/server/platform/database/uptime";
import { findStudy, type Study } from "@/server/studies/study";

export type RoomHead = Pick<
  Room,
  | "id"
  | "head"
  | "epoch"
  | "turnCount"
  | "groupId"
  | "round"
  | "condition"
  | "treatmentHash"
  | "simulated"
  | "coded"
>;

/** A study or one discussion, as it stood at one moment. Nothing written later is read. */
export interface Scope {
  id: string;
  title: string;
  cutOff: Date;
  simulated: boolean;
  /** The study that it is, or that it belongs to. */
  study?: Study;
  rooms: RoomHead[];
  groups: Group[];
  participants: Participant[];
  withdrawn: Set<string>;
  treatments: Map<string, Treatment>;
  outages: Outage[];
}

/**
 * One statement, so that the lists agree without a transaction that would keep the embedded
 * database from live rooms. A researcher's own list of ideas counts as coding.
 */
const listsSql = `SELECT
  (SELECT coalesce(json_agg(r ORDER BY number, round), '[]') FROM (
    SELECT rooms.id, head, epoch, "turnCount", "groupId", rooms.round, condition, "treatmentHash", simulated, number,
      coded OR EXISTS (SELECT FROM ideas WHERE "roomId" = rooms.id) AS coded
    FROM rooms LEFT JOIN groups ON groups.id = "groupId" WHERE rooms.id = $1 OR rooms."studyId" = $1
  ) r) AS rooms,
  (SELECT coalesce(json_agg(p ORDER BY "arrivedAt", id), '[]') FROM participants p
    WHERE "studyId" = $1 OR "groupId" = $2) AS participants,
  (SELECT coalesce(json_agg(g ORDER BY number), '[]') FROM groups g WHERE "studyId" = $1 OR id = $2) AS groups`;

/** Inside JSON, Postgres writes a timestamp as text in UTC with no zone. This makes dates of them. */
function withDates<Row>(rows: Row[], dateColumns: (keyof Row)[]): Row[] {
  for (const row of rows as Record<keyof Row, unknown>[])
    for (const column of dateColumns) row[column] &&= new Date(`${row[column]}Z`);
  return rows;
}

export async function readScope({ db, pool }: Database, id: string): Promise<Scope | undefined> {
  const single = await db.room.findUnique({ where: { id } });
  const study = await findStudy(db, { id: single?.studyId ?? id });
  if (!single && !study) return undefined;
  const { rows } = await pool.query(listsSql, [id, single?.groupId]);
  const cutOff = new Date();
  const { rooms, groups, participants }: Pick<Scope, "rooms" | "groups" | "participants"> = rows[0];
  const hashes = new Set([
    ...rooms.map((room) => room.treatmentHash),
    ...Object.values(study?.treatments ?? {}),
  ]);
  const treatments = await db.treatment.findMany({ where: { hash: { in: [...hashes] } } });
  return {
    ...{ id, study, rooms, cutOff },
    simulated: single?.simulated ?? study?.simulated ?? false,
    title: single?.question ?? study?.title ?? "",
    groups: withDates(groups, ["formedAt", "gatheringSince"]),
    participants: withDates(participants, [
      "arrivedAt",
      "movedAt",
      "endedAt",
      "lobbyAt",
      "seenAt",
      "checkEndsAt",
    ]),
    withdrawn: new Set(
      participants.filter(({ status }) => status === "withdrawn").map((person) => person.id),
    ),
    treatments: new Map(treatments.map(({ hash, body }) => [hash, body as unknown as Treatment])),
    // A rehearsal runs on its own clock, which real outages do not touch.
    outages: study?.simulated ? [] : await outages(db),
  };
}
