import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { BarredText } from "@/core/contract/publishing";
import { raisedFrom } from "@/core/room/derived-words";
import { type Actor, byStaff, type ReviewVerdict } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { type Phrase, postAt, type RoomState } from "@/core/room/state";
import { isDecided, kindOf, strongestBar, withQuotes, wordsAt } from "@/core/room/words";
import type { Database } from "@/server/platform/database/database";
import type { Jobs } from "@/server/platform/jobs";
import { readRoom } from "@/server/rooms/reader";
import type { Rooms } from "@/server/rooms/rooms";
import { beginning } from "@/server/rooms/store";
import { mustBeLogged, purge } from "./purge";

interface Erasing {
  roomId: string;
  target: number;
  by?: Actor;
}

function barredIn(discussionId: string, room: RoomState): BarredText[] {
  const all = [...room.posts, ...room.phrases].sort((a, b) => a.seq - b.seq);
  // Clearing a post also publishes the options that were barred with it, so they share its row.
  const goesWithSource = ({ bars, source }: Phrase): boolean => {
    const post = postAt(room, source);
    return Boolean(bars?.every(({ cause }) => post?.bars?.some((bar) => bar.cause === cause)));
  };
  return all.flatMap((words) => {
    const { seq, bars = [] } = words;
    const bar = strongestBar(words);
    if (!bar || words.text === undefined || (!("at" in words) && goesWithSource(words))) return [];
    const own = ("at" in words && withQuotes(words, (of) => wordsAt(room, of)?.text)) || words.text;
    const labels = raisedFrom(room, seq).flatMap((label) =>
      label.text && strongestBar(label) ? `Option: ${label.text}` : [],
    );
    const text = [own, ...labels].join(" · ");
    const why = bar === "adopted" && isDecided(room, seq) ? "decided" : bar;
    const cleared = why === "decided" || bars.every((each) => each.cleared);
    return { discussionId, seq, kind: kindOf(words), text, cleared, why };
  });
}

/** A researcher's look at what was hidden, and at what may quote something hidden or erased. */
export class Reviews {
  constructor(
    private readonly database: Database,
    private readonly rooms: Rooms,
    private readonly jobs: Jobs,
  ) {
    jobs.define<Erasing>("erase", {
      lane: "erasing",
      step: (state) => this.erase(state).then(() => ({ state, status: "done" })),
    });
  }

  /** `id` is a study's or a room's. */
  async barred(id: string): Promise<BarredText[]> {
    const { db } = this.database;
    const type = {
      in: ["post-hidden", "phrase-hidden", "post-edited", "words-erased", "reviewed"],
    };
    const all = await db.room.findMany({
      where: { OR: [{ id }, { studyId: id }] },
      select: { id: true },
      orderBy: { createdAt: "asc" },
    });
    const found: BarredText[] = [];
    // A few rooms at a time, so that no query keeps the embedded database from live rooms.
    for (let from = 0; from < all.length; from += 50) {
      const roomId = { in: all.slice(from, from + 50).map((room) => room.id) };
      for (const affected of await db.roomEvent.groupBy({
        by: "roomId",
        where: { roomId, type },
        orderBy: { roomId: "asc" },
      })) {
        const stored = await this.rooms.store.read(affected.roomId, beginning);
        if (stored) found.push(...barredIn(affected.roomId, replayLog(stored.events)));
      }
    }
    return found;
  }

  /** Clears a text for export, takes that back, or erases it with all that came of it. */
  async settle(
    roomId: string,
    by: Actor,
    target: number,
    verdict: ReviewVerdict,
  ): Promise<Outcome> {
    const room = await readRoom(this.rooms, roomId);
    if (!room || !wordsAt(room, target)) return fail("This text no longer exists.", "not-found");
    if (verdict !== "erase") {
      const { ok } = await this.rooms.submit(roomId, by, { type: "review", target, verdict });
      return ok ? succeed() : fail("That could not be saved. Try again.", "unavailable");
    }
    const { studyId } = await this.database.db.room.findUniqueOrThrow({ where: { id: roomId } });
    const job = await this.jobs.store<Erasing>({
      kind: "erase",
      subject: `${roomId} ${target}`,
      ...(studyId ? { studyId } : { roomId }),
      state: { roomId, target, by },
    });
    await this.jobs.finish(job);
    return succeed();
  }

  private async erase({ roomId, target, by = byStaff("") }: Erasing): Promise<void> {
    const { database, rooms } = this;
    const room = await readRoom(rooms, roomId);
    if (room && wordsAt(room, target)?.text !== undefined)
      mustBeLogged(await rooms.submit(roomId, by, { type: "review", target, verdict: "erase" }));
    await purge(database, rooms, roomId);
  }
}
