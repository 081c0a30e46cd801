import { Readable } from "node:stream";
import type { RoomEvent } from "@/core/events";
import { replayLog } from "@/core/reduce";
import type { RoomState } from "@/core/state";
import type { TurnView } from "@/core/turn";
import type { Database } from "../db/database";
import type { Group, Idea, Participant, Room } from "../db/generated/client";
import { type EventRow, eventsSql, fromRow } from "../db/room-log";
import { type Outage, outages } from "../db/uptime";
import type { Treatment } from "../facilitators/treatment";
import { findStudy, type Study } from "../studies/context";
import { unreviewedSql } from "./reviews";

type RoomHead = Pick<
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

/** One discussion with all that belongs to it. */
export interface Held extends RoomHead {
  events: RoomEvent[];
  room: RoomState;
  turns: TurnView[];
  ideas: Idea[];
  /** Posts that await review. */
  unreviewed: Set<number>;
  treatment: Treatment;
  /** How many people its group began with. */
  size: number;
  /** How many of its people have had their text and answers erased. */
  withdrawn: number;
}

const roomFields = {
  id: true,
  head: true,
  epoch: true,
  turnCount: true,
  groupId: true,
  round: true,
  condition: true,
  treatmentHash: true,
  simulated: true,
  coded: true,
} as const;

export async function takeScope({ db }: Database, id: string): Promise<Scope | undefined> {
  const gaps = await outages(db);
  return db.$transaction(
    async (tx) => {
      const single = await tx.room.findUnique({ where: { id } });
      const study = await findStudy(tx, { id: single?.studyId ?? id });
      if (!single && !study) return undefined;
      const within = single ? { id: single.groupId ?? "" } : { studyId: id };
      const rooms = await tx.room.findMany({
        where: single ? { id } : { studyId: id },
        select: roomFields,
        orderBy: [{ group: { number: "asc" } }, { round: "asc" }],
      });
      const hashes = [
        ...new Set([
          ...rooms.map((room) => room.treatmentHash),
          ...Object.values(study?.treatments ?? {}),
        ]),
      ];
      const treatments = await tx.treatment.findMany({ where: { hash: { in: hashes } } });
      const listed = await tx.idea.groupBy({
        by: ["roomId"],
        where: { room: single ? { id } : { studyId: id } },
      });
      const withIdeas = new Set(listed.map(({ roomId }) => roomId));
      // A researcher's own list counts as coding, also before the model's pass.
      for (const room of rooms) room.coded ||= withIdeas.has(room.id);
      const participants = await tx.participant.findMany({
        where: single ? { group: within } : within,
        orderBy: [{ arrivedAt: "asc" }, { id: "asc" }],
      });
      const simulated = single?.simulated ?? study?.simulated ?? false;
      return {
        ...{ id, study, rooms, simulated, cutOff: new Date() },
        title: single?.question ?? study?.title ?? "",
        groups: await tx.group.findMany({ where: within, orderBy: { number: "asc" } }),
        participants,
        withdrawn: new Set(
          participants.filter(({ status }) => status === "withdrawn").map((person) => person.id),
        ),
        treatments: new Map(
          treatments.map(({ hash, body }) => [hash, body as unknown as Treatment]),
        ),
        // A rehearsal runs on its own clock, which real outages do not touch.
        outages: study?.simulated ? [] : gaps,
      };
    },
    { isolationLevel: "RepeatableRead" },
  );
}

/** Small enough that a page holds neither the database nor the event loop for long. */
const rowsInAPage = 600;

export function byKey<T, K>(rows: readonly T[], key: (row: T) => K): Map<K, T[]> {
  const found = new Map<K, T[]>();
  for (const row of rows) if (!found.get(key(row))?.push(row)) found.set(key(row), [row]);
  return found;
}

async function readPage({ pool }: Database, scope: Scope, page: RoomHead[]): Promise<Held[]> {
  const read = async <T>(sql: string, wanted = page): Promise<Map<string, T[]>> => {
    if (wanted.length === 0) return new Map();
    const { rows } = await pool.query<T & { roomId: string }>(sql, [wanted.map(({ id }) => id)]);
    return byKey(rows, (row) => row.roomId);
  };
  const logs = await read<{ events: EventRow[] }>(
    `SELECT id AS "roomId", ${eventsSql("true")} AS events FROM rooms WHERE id = ANY($1)`,
  );
  const rowsOf = (id: string): EventRow[] | undefined => logs.get(id)?.[0]?.events;
  const turns = await read<{ turns: TurnView[] }>(
    'SELECT "roomId", json_agg(turns ORDER BY number) AS turns FROM turns WHERE "roomId" = ANY($1) GROUP BY 1',
    page.filter(({ turnCount }) => turnCount > 0),
  );
  const ideas = await read<Idea>(
    'SELECT * FROM ideas WHERE "roomId" = ANY($1) ORDER BY "postSeq", id',
    page.filter(({ coded }) => coded),
  );
  const reviews = await read<{ postSeq: number }>(
    unreviewedSql,
    page.filter(
      ({ id, epoch }) => epoch > 1 || rowsOf(id)?.some(({ type }) => type === "post-hidden"),
    ),
  );
  return page.flatMap((head) => {
    const log = rowsOf(head.id)?.slice(0, head.head).map(fromRow);
    if (!log) return [];
    const room = replayLog(log);
    return {
      events: log,
      room,
      withdrawn: room.people.filter(({ seat }) => scope.withdrawn.has(seat)).length,
      size: (room.startedAt && scope.study?.design.groupSize) || room.people.length,
      turns: turns.get(head.id)?.[0]?.turns.slice(0, head.turnCount) ?? [],
      ideas: ideas.get(head.id)?.filter(({ postSeq }) => postSeq <= head.head) ?? [],
      unreviewed: new Set(reviews.get(head.id)?.map(({ postSeq }) => postSeq)),
      treatment: scope.treatments.get(head.treatmentHash) as Treatment,
      ...head,
    };
  });
}

function* pagesOf(rooms: RoomHead[]): Generator<RoomHead[]> {
  let page: RoomHead[] = [];
  let rows = 0;
  for (const head of rooms) {
    page.push(head);
    rows += head.head + head.turnCount;
    if (rows < rowsInAPage) continue;
    yield page;
    [page, rows] = [[], 0];
  }
  if (page.length > 0) yield page;
}

/** The scope's discussions, a few at a time so that memory stays flat, and read a little ahead. */
export function readDiscussions(database: Database, scope: Scope): AsyncIterableIterator<Held[]> {
  const read = (page: RoomHead[]): Promise<Held[]> => readPage(database, scope, page);
  const concurrency = database.embedded ? 1 : 2;
  return Readable.from(pagesOf(scope.rooms)).map(read, { concurrency })[Symbol.asyncIterator]();
}
