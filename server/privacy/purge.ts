import { setImmediate } from "node:timers/promises";
import type { Receipt } from "@/core/contract/protocol";
import type { RoomEvent } from "@/core/room/events";
import { faults } from "@/core/room/faults";
import { replayLog } from "@/core/room/reduce";
import { nameOf, type Phrase, personAt, postAt, type RoomState } from "@/core/room/state";
import {
  firstWordsOf,
  isAdopted,
  mayQuoteAnything,
  strongestBar,
  wordsAt,
} from "@/core/room/words";
import type { Database, Db } from "@/server/platform/database/database";
import { languageOf } from "@/server/platform/language";
import type { Rooms } from "@/server/rooms/rooms";
import { beginning, type RoomStore } from "@/server/rooms/store";
import { toRow } from "@/server/rooms/stored-events";
import { followBorrowed } from "./borrowed";
import { blankerOf } from "./own-words";
import { withoutSentencesAbout } from "./scripted-lines";

// A room's log says what has been erased. Purging makes what is stored agree with it.

type Rewrite = (text: string) => string;

/** Stands for someone who withdrew, as the author of what is left of their votes. */
const nobody = "withdrawn";
const opinions = [
  "stance-set",
  "motion-voted",
  "finish-voted",
  "change-voted",
  "reacted",
  "go-round-answered",
];
/** The rest of the log would mean nothing without these, so they lose only their author. */
const proposals = ["motion-opened", "change-proposed", "closed", "go-round-asked"];
const rowsAtOnce = 200;

function isGone(room: RoomState, { seq, text }: RoomEvent): boolean {
  const words = wordsAt(room, seq);
  return text !== undefined && words !== undefined && words.text === undefined;
}

/** Whether no participant wrote it, and its writer had read something that is now gone. */
function mayRepeat(room: RoomState, seq: number): boolean {
  const words = wordsAt(room, seq);
  if (!words || !strongestBar(words) || isAdopted(words)) return false;
  const source = personAt(room, words.by) ? undefined : postAt(room, (words as Phrase).source);
  return mayQuoteAnything(words) || (source !== undefined && mayQuoteAnything(source));
}

function withoutOpinions(event: RoomEvent, leavers: Map<string, number>): RoomEvent {
  const stays = (seat: string): boolean => !leavers.has(seat);
  const { seq, at, type, by } = event;
  if (type === "offered" ? !stays(event.seat) : !stays(by) && opinions.includes(type))
    return { type: "erased", seq, at, by: nobody };
  if (!stays(by) && proposals.includes(type)) return { ...event, by: nobody, commandId: undefined };
  // The option that an answer was about would tell where its author stood.
  if (type === "posted" && !stays(by) && event.goRound?.option)
    return { ...event, quotes: undefined, goRound: { ...event.goRound, option: undefined } };
  if (type === "decided")
    return {
      ...event,
      among: event.among.filter(stays),
      confirmedBy: event.confirmedBy.filter(stays),
    };
  if (type === "controls-changed") return { ...event, madeBy: event.madeBy.filter(stays) };
  return type === "words-erased" ? { ...event, from: leavers.get(event.seat) } : event;
}

/** Everyone who has withdrawn from the room, and the number of their first words. */
function leaversOf(room: RoomState, events: RoomEvent[]): Map<string, number> {
  return new Map(
    events.flatMap((event) =>
      event.type === "words-erased" ? [[event.seat, firstWordsOf(room, event)]] : [],
    ),
  );
}

class Purge {
  constructor(
    private readonly database: Database,
    private readonly store: RoomStore,
    private readonly roomId: string,
    private readonly withoutIdentity: Rewrite,
  ) {}

  /** Resolves to whether anything changed. What others repeated goes first, so that a crash midway loses no clue. */
  async pass(): Promise<boolean> {
    const { events } = (await this.store.read(this.roomId, beginning)) ?? {};
    if (!events) return false;
    const room = replayLog(events);
    const leavers = leaversOf(room, events);
    const gone = events.filter((event) => isGone(room, event));
    const blank = await this.blanker(room, events, gone);

    const [reworded, emptied]: [RoomEvent[], RoomEvent[]] = [[], []];
    const names = [...leavers.keys()].flatMap((seat) => nameOf(room, seat) ?? []);
    const lastGoRoundEnd = room.goRounds.findLast(({ closed }) => closed)?.closed?.seq ?? 0;
    let named = Infinity;
    for (const event of events) {
      // An answer's words were copied into a post when its go-round closed, and share that post's fate.
      if (
        event.type === "go-round-answered" &&
        event.seq < lastGoRoundEnd &&
        !leavers.has(event.by)
      ) {
        if (event.text) reworded.push({ ...event, text: undefined });
        continue;
      }
      const kept = withoutSentencesAbout(names, withoutOpinions(event, leavers));
      const { seq, text } = kept;
      if (text !== event.text) named = Math.min(named, seq);
      if (isGone(room, event) || kept.type !== event.type)
        emptied.push({ ...kept, text: undefined });
      else if (text) {
        const anonymous = this.withoutIdentity(text);
        if (anonymous !== text) named = Math.min(named, seq);
        const left = mayRepeat(room, seq) ? blank(anonymous) : anonymous;
        if (left !== event.text) reworded.push({ ...kept, text: left });
        await setImmediate();
      } else if (JSON.stringify(kept) !== JSON.stringify(event)) reworded.push(kept);
    }
    await this.ideas(room, (label) => blank(this.withoutIdentity(label)));
    await this.turns(Math.min(named, emptied[0]?.seq ?? Infinity), room.seq);
    const before = new Map(events.map(({ seq, text }) => [seq, text]));
    await this.rewrite(reworded, before);
    await this.rewrite(emptied, before);
    return emptied.length > 0;
  }

  private blanker(room: RoomState, events: RoomEvent[], gone: RoomEvent[]): Promise<Rewrite> {
    const { catalogue } = languageOf(room.setup.language);
    const typedBy = ({ seq, text }: RoomEvent): string[] => {
      const words = wordsAt(room, seq);
      return text && words && personAt(room, words.by) && !mayQuoteAnything(words) ? [text] : [];
    };
    return blankerOf(gone.flatMap(typedBy), [
      room.setup.question,
      ...(room.setup.options ?? []),
      JSON.stringify([catalogue.facilitator, catalogue.pseudonyms]),
      ...events.filter((event) => !isGone(room, event)).flatMap(typedBy),
    ]);
  }

  private async ideas(room: RoomState, rewrite: Rewrite): Promise<void> {
    const { db } = this.database;
    for (const { id, label, postSeq } of await db.idea.findMany({
      where: { roomId: this.roomId },
    })) {
      const left = postAt(room, postSeq)?.text === undefined ? "" : rewrite(label);
      if (left !== label) await db.idea.updateMany({ where: { id }, data: { label: left } });
    }
  }

  /** Erases the model's words in the turn that wrote event `from`, and in every turn that saw it. */
  private async turns(from: number, to: number): Promise<void> {
    for (let seq = from; seq <= to; seq += rowsAtOnce) {
      const last = seq + rowsAtOnce - 1;
      await this.database.db.$executeRaw`
        UPDATE turns SET draft = NULL, reasoning = NULL, reading = NULL,
          detail = coalesce(${JSON.stringify(faults)}::jsonb ->> fault, detail),
          calls = (SELECT coalesce(jsonb_agg(jsonb_strip_nulls(
            jsonb_build_object('reply', '', 'version', value -> 'version', 'told', value -> 'told',
              'cause', value -> 'cause'))), '[]')
            FROM jsonb_array_elements(calls))
        WHERE "roomId" = ${this.roomId} AND ("seenSeq" BETWEEN ${seq} AND ${last} OR "postSeq" BETWEEN ${seq} AND ${last})`;
    }
  }

  /** `before` is each event's text as it was read. A row of an older version reads differently, and nobody has rewritten it. */
  private async rewrite(
    events: RoomEvent[],
    before: Map<number, string | undefined>,
  ): Promise<void> {
    for (let from = 0; from < events.length; from += rowsAtOnce) {
      const some = events.slice(from, from + rowsAtOnce);
      const { rowCount } = await this.database.pool.query(
        `UPDATE room_events e SET version = new.version, type = new.type, by = new.by, "commandId" = new."commandId", data = new.data, text = new.text
         FROM json_populate_recordset(NULL::room_events, $2) new
         WHERE e."roomId" = $1 AND e.seq = new.seq AND e.type <> 'erased'
           AND (e.version < new.version OR e.text IS NOT DISTINCT FROM $3::jsonb ->> new.seq::text)`,
        [
          this.roomId,
          JSON.stringify(some.map(toRow)),
          JSON.stringify(Object.fromEntries(some.map(({ seq }) => [seq, before.get(seq)]))),
        ],
      );
      mustBeUnchanged(rowCount === some.length);
    }
  }
}

/**
 * Writing over a text that has changed since it was read would put back what another erasure took
 * out. That takes a node which lost its lock, or a participant's own edit, and the step is then taken again.
 */
export function mustBeUnchanged(written: boolean): void {
  if (!written) throw new Error("A text changed while it was being erased");
}

/** An erasure that a room could not store is not done, and must be tried again. */
export function mustBeLogged(receipt: Receipt): void {
  if (!receipt.ok && receipt.refusal === "unavailable")
    throw new Error("An erasure could not be added to its room's log");
}

/** A claim in a report may repeat anything that its model had read, in this room or another. */
export async function forgetClaims(db: Db, roomId: string): Promise<void> {
  await db.$executeRaw`DELETE FROM report_findings WHERE jsonb_exists(read, ${roomId})`;
}

/** A flag or a researcher's code on an erased post, or the options that an erased label was like, tell what it said. */
async function forgetJudgements(db: Db, roomId: string): Promise<void> {
  await db.$executeRaw`
    DELETE FROM citation_corrections c USING room_events e
    WHERE c."roomId" = ${roomId} AND e."roomId" = ${roomId} AND e.seq = c."postSeq" AND e.text IS NULL`;
  await db.$executeRaw`
    DELETE FROM flags f USING room_events e
    WHERE f."roomId" = ${roomId} AND e."roomId" = ${roomId} AND e.seq = f.seq AND e.text IS NULL`;
  await db.$executeRaw`
    DELETE FROM option_placements p USING room_events e
    WHERE p."roomId" = ${roomId} AND e."roomId" = ${roomId} AND e.seq::text = p.item AND e.text IS NULL`;
}

/** What facilitators and a judge wrote in a comparison may repeat anything in the room. */
async function forgetComparisons(db: Db, roomId: string): Promise<void> {
  await db.pairJudgement.deleteMany({ where: { pair: { roomId } } });
  await db.$executeRaw`
    UPDATE compared_pairs SET work = NULL, "talkHash" = NULL, figures = NULL,
      failure = CASE WHEN figures IS NULL THEN failure ELSE 'Words were erased after the judging' END
    WHERE "roomId" = ${roomId}`;
}

/**
 * Removes from a room's events, turns and ideas whatever its log says is erased, in steps short
 * enough not to hold up live rooms. It is safe to repeat.
 */
export async function purge(
  database: Database,
  rooms: Rooms,
  roomId: string,
  withoutIdentity: Rewrite = (text) => text,
): Promise<void> {
  const work = new Purge(database, rooms.store, roomId, withoutIdentity);
  // A label may have outlived its author only because of a post that this pass has erased.
  while (await work.pass());
  // The new epoch makes every node and browser drop its copy.
  await database.db
    .$executeRaw`UPDATE rooms SET epoch = epoch + 1, cursor = cursor - 'memory' WHERE id = ${roomId}`;
  // A code tells what an erased post said. The new epoch keeps a coding that is under way from landing.
  await database.db.coding.deleteMany({ where: { roomId } });
  await forgetClaims(database.db, roomId);
  await forgetJudgements(database.db, roomId);
  await forgetComparisons(database.db, roomId);
  await rooms.refresh(roomId);
  for (const borrower of await followBorrowed(database.db, rooms, roomId))
    await purge(database, rooms, borrower, withoutIdentity);
}
