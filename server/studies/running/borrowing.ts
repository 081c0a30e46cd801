import { byKey } from "@/core/basics/collections";
import { comparable, words } from "@/core/basics/text";
import { labelsSoFar, openOptions, taking } from "@/core/room/board";
import { borrowsFrom } from "@/core/room/borrow";
import { byClock, type Source } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { readRoom } from "@/server/rooms/reader";
import type { Study, StudyParts } from "@/server/studies/study";

const lookAgainMs = 15_000;
/** Others have had this long to object to an option, and a host to hide it. */
const settledMs = 20_000;
const mostSources = 80;

interface Raised {
  text: string;
  from: Source;
  backers: number;
}

/** What a room's own people raised, and at least one of them backs. */
function raisedIn(id: string, room: RoomState, now: number): Raised[] {
  return openOptions(room).flatMap((option) => {
    const { origin, label: text, labelSeq, at } = option;
    const backers = taking(room, option, "back").length;
    const stands =
      origin === "person" &&
      now - at >= settledMs &&
      backers > taking(room, option, "object").length;
    return text && stands ? { text, backers, from: { room: id, label: labelSeq } } : [];
  });
}

/** Words cannot tell that two options mean the same, but one that has all of the other's words very likely does. */
function isNew(text: string, known: string[][]): boolean {
  const own = words(comparable(text));
  const within = (some: string[], all: string[]): boolean =>
    some.every((word) => all.includes(word));
  return !known.some((other) => other.length > 0 && (within(own, other) || within(other, own)));
}

/** Of the options that this room lacks, the one that most other rooms raised, and then the best backed. */
function bestFor(room: RoomState, raised: Raised[]): Raised | undefined {
  const known = labelsSoFar(room).map(words);
  const backing = (same: Raised[]): number => same.reduce((sum, { backers }) => sum + backers, 0);
  return [...byKey(raised, ({ text }) => comparable(text)).values()]
    .filter(([first]) => isNew(first?.text ?? "", known))
    .sort((a, b) => b.length - a.length || backing(b) - backing(a))[0]?.[0];
}

/** Brings each room one option from other rooms that have its question and its condition. It is safe to repeat. */
export class Borrowing {
  /** By study and running room, when it is next worth reading. */
  private readonly due = new Map<string, Map<string, number>>();

  constructor(private readonly parts: StudyParts) {}

  async lend({ id: studyId, design }: Study): Promise<void> {
    if (!design.shareOptions) return;
    const { db, rooms } = this.parts;
    const now = rooms.clock.now();
    const all = await db.room.findMany({
      where: { studyId, status: { not: "waiting" } },
      select: { id: true, status: true, question: true, condition: true },
      orderBy: { createdAt: "desc" },
    });
    const known = this.due.get(studyId);
    const due = new Map(
      all.flatMap(({ id, status }) =>
        status === "running" ? [[id, known?.get(id) ?? 0] as const] : [],
      ),
    );
    if (due.size > 0) this.due.set(studyId, due);
    else this.due.delete(studyId);

    for (const alike of byKey(
      all,
      ({ question, condition }) => `${condition}\n${question}`,
    ).values()) {
      let raised: Raised[] | undefined;
      for (const { id } of alike.filter((each) => (due.get(each.id) ?? Infinity) <= now)) {
        const room = await readRoom(rooms, id);
        const from = room ? borrowsFrom(room) : Infinity;
        // A group can go back to gathering ideas, so even one that cannot borrow now is looked at again.
        due.set(id, from > now && from < Infinity ? from : now + lookAgainMs);
        if (!room || from > now) continue;
        raised ??= await this.raised(alike.slice(0, mostSources), now);
        const best = bestFor(room, raised);
        if (best)
          await rooms.submit(id, byClock, { type: "borrow", text: best.text, from: best.from });
      }
    }
  }

  private async raised(sources: { id: string }[], now: number): Promise<Raised[]> {
    const raised: Raised[] = [];
    const where = { roomId: { in: sources.map(({ id }) => id) }, status: "open" };
    const flags = await this.parts.db.flag.findMany({ where });
    for (const { id } of sources) {
      const room = await readRoom(this.parts.rooms, id);
      if (room) raised.push(...raisedIn(id, room, now));
    }
    // An option that looks abusive goes to no other group until the host has dismissed its flag.
    return raised.filter(
      ({ from }) => !flags.some(({ roomId, seq }) => roomId === from.room && seq === from.label),
    );
  }
}
