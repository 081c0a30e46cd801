import type { Citation, Code } from "@/core/contract/coding";
import type { Publication } from "@/core/contract/publishing";
import { isTurnedAway } from "@/core/study/endings";
import { type GroupState, groupIn, type Member, type Outage } from "@/core/study/lifecycle/state";
import { downtime, outagesOf } from "@/core/study/lifecycle/time";
import type { Task } from "@/core/study/task";
import { storedTreatment } from "@/server/facilitation/stored-settings";
import type { Treatment } from "@/server/facilitation/treatment";
import type { Database, Db } from "@/server/platform/database/database";
import type {
  Amendment,
  BallotCheck,
  CitationCorrection,
  Exclusion,
  Room,
} from "@/server/platform/database/generated/client";
import { serverOutages } from "@/server/platform/database/uptime";
import { groupFields, memberFields } from "@/server/studies/lifecycle/lifecycle-rows";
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
  | "version"
> & {
  began: boolean;
  ballotCheck: BallotCheck | null;
  coding: { codebookHash: string; citations: Citation[] } | null;
  storedCorrections: CitationCorrection[] | null;
};

export interface Codebook {
  hash: string;
  codes: Code[];
}

export async function findCodebook(db: Db, studyId: string): Promise<Codebook | undefined> {
  const row = await db.codebook.findUnique({ where: { studyId } });
  const codes = (row?.codes ?? []) as unknown as Code[];
  return row && codes.length > 0 ? { hash: row.hash, codes } : undefined;
}

export interface ParticipantRecord extends Member {
  arrivedAt: number;
  pseudonym: string | null;
}

/** A study or one discussion, as it stood at one moment. Nothing written later is read. */
export interface Scope {
  id: string;
  title: string;
  cutOff: Date;
  simulated: boolean;
  /** The study that it is, or that it belongs to. */
  study?: Study;
  /** The task of a discussion that belongs to no study. */
  task?: Task;
  amendments: Amendment[];
  /** Those that a researcher made after launch. */
  exclusions: Exclusion[];
  codebook?: Codebook;
  rooms: RoomHead[];
  groups: GroupState[];
  participants: ParticipantRecord[];
  withdrawn: Set<string>;
  /** Those who were screened out after they had joined a group. */
  screenedOut: Set<string>;
  /** For one discussion of a study, its round. What people answered about other rounds is left out. */
  round?: number;
  publication: Publication;
  /** The models whose calls were not priced, so that their cost is unknown and not nothing. */
  unpriced: Set<string>;
  treatments: Map<string, Treatment>;
  /** The same in the form that their hashes name, only for publishing. */
  frozenTreatments: Map<string, Treatment>;
  /** When the service was down, for everyone or for this study. */
  outages: { from: number; to: number }[];
  /** By room, when members of its group were cut off. */
  cutOffIn: Map<string, Outage[]>;
}

export type StudyScope = Scope & { study: Study };

export const isOfStudy = (scope: Scope): scope is StudyScope => Boolean(scope.study);

/**
 * One statement, so that the lists agree without a transaction that would keep the embedded
 * database from live rooms. A researcher's own list of ideas counts as coding.
 */
const listsSql = `SELECT
  (SELECT coalesce(json_agg(r ORDER BY number, round), '[]') FROM (
    SELECT rooms.id, head, epoch, "turnCount", "groupId", rooms.round, condition, "treatmentHash", simulated, version, number,
      (SELECT seq FROM room_events WHERE "roomId" = rooms.id AND type = 'started' ORDER BY seq LIMIT 1) IS NOT NULL AS began,
      coded OR EXISTS (SELECT FROM ideas WHERE "roomId" = rooms.id) AS coded,
      (SELECT row_to_json(b) FROM ballot_checks b WHERE "roomId" = rooms.id) AS "ballotCheck",
      (SELECT json_agg(k) FROM citation_corrections k WHERE "roomId" = rooms.id) AS "storedCorrections",
      (SELECT row_to_json(c) FROM codings c WHERE "roomId" = rooms.id) AS coding
    FROM rooms LEFT JOIN groups ON groups.id = "groupId" WHERE rooms.id = $1 OR rooms."studyId" = $1
  ) r) AS rooms,
  (SELECT coalesce(json_agg(p ORDER BY "arrivedAt", id), '[]') FROM (
    SELECT ${memberFields}, pseudonym, round(extract(epoch FROM "arrivedAt") * 1000) AS "arrivedAt"
    FROM participants WHERE "studyId" = $1 OR "groupId" = $2
      OR id = ANY(ARRAY(SELECT "participantId" FROM memberships WHERE "groupId" = $2))) p) AS participants,
  (SELECT coalesce(json_agg(g ORDER BY number), '[]') FROM (
    SELECT ${groupFields} FROM groups WHERE "studyId" = $1 OR id = $2) g) AS groups`;

function cutOffByRoom(rooms: RoomHead[], participants: Member[]): Scope["cutOffIn"] {
  const excused = participants.filter(({ excuses }) => excuses.length > 0);
  return new Map(
    rooms.map(({ id, groupId, round }) => [
      id,
      excused.filter((person) => groupIn(person, round) === groupId).flatMap(outagesOf),
    ]),
  );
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
  const unpriced = await db.spending.findMany({
    where: { priced: false, purpose: "turn", ...(single ? { roomId: id } : { studyId: id }) },
    distinct: "model",
  });
  const now = Number(cutOff);
  // An export from the command line may be made while no server runs, which is no outage of a study.
  const ended = (await serverOutages(db, now)).filter(({ to }) => to !== null);
  return {
    id,
    study,
    rooms,
    cutOff,
    simulated: single?.simulated ?? study?.simulated ?? false,
    title: single?.question ?? study?.design.title ?? "",
    task: (single?.task as Task | null) ?? undefined,
    amendments: study
      ? await db.amendment.findMany({ where: { studyId: study.id }, orderBy: { number: "asc" } })
      : [],
    exclusions: study
      ? await db.exclusion.findMany({ where: { studyId: study.id }, orderBy: { number: "asc" } })
      : [],
    codebook: study && (await findCodebook(db, study.id)),
    groups,
    participants,
    unpriced: new Set(unpriced.map(({ model }) => model)),
    round: single?.round,
    publication: (study ?? single)?.publication as Publication,
    withdrawn: new Set(
      participants.filter(({ status }) => status === "withdrawn").map((person) => person.id),
    ),
    screenedOut: new Set(
      participants.filter((it) => it.groupId && isTurnedAway(it)).map((person) => person.id),
    ),
    treatments: new Map(treatments.map(({ hash, body }) => [hash, storedTreatment(body)])),
    frozenTreatments: new Map(
      treatments.map(({ hash, body }) => [hash, body as unknown as Treatment]),
    ),
    cutOffIn: cutOffByRoom(rooms, participants),
    // A rehearsal runs on its own clock, which real outages do not touch.
    outages: downtime({
      now,
      outages: study?.outages ?? [],
      serverOutages: study?.simulated ? [] : ended,
    }).map(([from, to]) => ({ from, to })),
  };
}
