import { Readable } from "node:stream";
import { byKey } from "@/core/basics/collections";
import type { Citation, CorrectedCitation } from "@/core/contract/coding";
import type { RoomEvent } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { isEmptied, present, type RoomState, type Words } from "@/core/room/state";
import type { TurnView } from "@/core/room/turn";
import { awaitsReview, shownText, strongestBar } from "@/core/room/words";
import { holdsPlace } from "@/core/study/endings";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { Task } from "@/core/study/task";
import type { Treatment } from "@/server/facilitation/treatment";
import type { Database } from "@/server/platform/database/database";
import type { Idea } from "@/server/platform/database/generated/client";
import { fromRows } from "@/server/rooms/stored-events";
import { corrected, numbered } from "./citation-corrections";
import { leftBy, movedFrom, returnedBallot, sizeOf } from "./leavers";
import { readLogs } from "./logs";
import { type RoomHead, readScope, type Scope } from "./scope";

/** One discussion with all that belongs to it. */
export interface StoredDiscussion extends RoomHead {
  events: RoomEvent[];
  room: RoomState;
  turns: TurnView[];
  ideas: Idea[];
  /** Missing until the study's present codebook has been applied to it. */
  citations?: Citation[];
  /** What researchers have changed in them. */
  corrections: CorrectedCitation[];
  /** The number of the first text that awaits review, or infinity. Whatever saw it may quote it. */
  heldFrom: number;
  treatment: Treatment;
  /** For a study's discussion. */
  task?: Task;
  /** How many people its group began with. */
  size: number;
  /** The seats of those whom the host of a class moved to another room, and who are still in the class. */
  moved: string[];
  /** A class's room that lost all of its people. It counts as no discussion. */
  emptied: boolean;
  /** How many of its group were gone by its end. */
  dropouts: number;
  /** How many of its people have had their text and answers erased. */
  withdrawn: number;
  /** Whether one of them had returned its ballot. */
  ballotWithdrawn: boolean;
}

/** Small enough that a page holds neither the database nor the event loop for long. */
const rowsInAPage = 600;

function heldFrom(room: RoomState): number {
  const first = (all: Words[]): number =>
    all.find((words) => words.bars && strongestBar(words) !== "edited" && awaitsReview(room, words))
      ?.seq ?? Infinity;
  return Math.min(first(room.posts), first(room.phrases));
}

/** A code says something of a post's words, so it is not shown where they are not. */
function citationsIn(
  room: RoomState,
  { coding, storedCorrections }: RoomHead,
  { codebook }: Scope,
): Pick<StoredDiscussion, "citations" | "corrections"> {
  if (!coding || coding.codebookHash !== codebook?.hash) return { corrections: [] };
  const isShown = ({ post }: Citation): boolean => shownText(room, post) !== undefined;
  const corrections = numbered(storedCorrections ?? [], codebook.codes).filter(isShown);
  return { citations: corrected(coding.citations.filter(isShown), corrections), corrections };
}

/** The log without the words of people who were screened out, or any that may repeat them, and where those begin. */
function withoutWordsOf(seats: Set<string>, log: RoomEvent[]): [RoomEvent[], from: number] {
  const from = seats.size > 0 && log.find(({ by, text }) => text && seats.has(by))?.seq;
  if (!from) return [log, Infinity];
  const mayRepeat = (event: RoomEvent): boolean =>
    event.seq > from &&
    event.type === "posted" &&
    Boolean(event.voice && event.voice.engine !== "script" && event.voice.engine !== "rules");
  const kept = log.map((event) =>
    seats.has(event.by) || mayRepeat(event) ? { ...event, text: undefined } : event,
  );
  return [kept, from];
}

async function readPage(
  { pool }: Database,
  scope: Scope,
  page: RoomHead[],
): Promise<StoredDiscussion[]> {
  const read = async <T>(sql: string, wanted: RoomHead[]): Promise<Map<string, T[]>> => {
    if (wanted.length === 0) return new Map();
    const { rows } = await pool.query<T & { roomId: string }>(sql, [wanted.map(({ id }) => id)]);
    return byKey(rows, (row) => row.roomId);
  };
  const logs = await readLogs(
    pool,
    page.map(({ id }) => id),
  );
  const turns = await read<{ turns: TurnView[] }>(
    'SELECT "roomId", json_agg(turns ORDER BY number) AS turns FROM turns WHERE "roomId" = ANY($1) GROUP BY 1',
    page.filter(({ turnCount }) => turnCount > 0),
  );
  const ideas = await read<Idea>(
    'SELECT * FROM ideas WHERE "roomId" = ANY($1) ORDER BY "postSeq", id',
    page.filter(({ coded }) => coded),
  );
  return page.flatMap((head) => {
    const rows = logs.get(head.id)?.slice(0, head.head);
    if (!rows) return [];
    const [log, screenedFrom] = withoutWordsOf(scope.screenedOut, fromRows(rows));
    const room = replayLog(log);
    const size = sizeOf(scope, head, room);
    const leavers = room.people.filter(({ seat }) => scope.withdrawn.has(seat));
    return {
      events: log,
      room,
      withdrawn: leavers.length,
      ballotWithdrawn: leavers.some(({ seat }) => returnedBallot(scope, seat, head.round)),
      size,
      moved: movedFrom(scope, head, room)
        .filter(({ status }) => holdsPlace(status))
        .map(({ id }) => id),
      emptied:
        Boolean(scope.study && !pacingOf(scope.study.design).isExperiment) && isEmptied(room),
      // A room that never started has no record of those who did not come.
      dropouts:
        room.startedAt || !scope.study
          ? Math.max(0, size - present(room).length)
          : leftBy(scope, head),
      turns: turns.get(head.id)?.[0]?.turns.slice(0, head.turnCount) ?? [],
      ideas: ideas.get(head.id)?.filter(({ postSeq }) => postSeq <= head.head) ?? [],
      task: scope.study?.plan.cells[
        scope.groups.find(({ id }) => id === head.groupId)?.cell ?? -1
      ]?.[head.round - 1]?.task,
      ...citationsIn(room, head, scope),
      heldFrom: Math.min(heldFrom(room), screenedFrom),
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
export function readStoredDiscussions(
  database: Database,
  scope: Scope,
): AsyncIterableIterator<StoredDiscussion[]> {
  const read = (page: RoomHead[]): Promise<StoredDiscussion[]> => readPage(database, scope, page);
  const concurrency = database.embedded ? 1 : 2;
  return Readable.from(pagesOf(scope.rooms)).map(read, { concurrency })[Symbol.asyncIterator]();
}

export async function readStoredDiscussion(
  database: Database,
  roomId: string,
): Promise<{ scope: Scope; discussion: StoredDiscussion } | undefined> {
  const scope = await readScope(database, roomId);
  if (!scope) return undefined;
  const [discussion] = await readPage(database, scope, scope.rooms.slice(0, 1));
  return discussion && { scope, discussion };
}
