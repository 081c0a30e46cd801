import { byKey } from "@/core/basics/collections";
import { comparable } from "@/core/basics/text";
import { stageOf, type Wall, type WallRoom } from "@/core/contract/class";
import { decisionInWords, rankedOptions, taking } from "@/core/room/board";
import { isEmptied, present, type RoomState, timeLeft } from "@/core/room/state";
import { gap } from "@/core/room/words";
import { readRoom } from "@/server/rooms/reader";
import type { Study, StudyParts } from "@/server/studies/study";
import { attending } from "./members";

type Summary = Omit<WallRoom, "id" | "groupId" | "number">;

const mostRemembered = 2_000;

/** An option has a `label` only while participants may read it, so nothing hidden gets through. */
function summaryOf(room: RoomState, now: number): Summary {
  const [top] = rankedOptions(room);
  const backers = top ? taking(room, top, "back").length : 0;
  return {
    stage: stageOf(room),
    leftMs: timeLeft(room, now),
    people: present(room).length,
    posts: room.people.reduce((sum, { posts }) => sum + posts, 0),
    leading: top?.label && backers > 0 ? { label: top.label, backers } : undefined,
    decision: decisionInWords(room),
  };
}

function totalsOf(rooms: WallRoom[]): Wall["totals"] {
  const choices = rooms.flatMap(({ decision, leading }) => {
    const label = decision ?? leading?.label;
    return label && label !== gap ? { label, decided: decision !== undefined } : [];
  });
  return [...byKey(choices, ({ label }) => comparable(label)).values()]
    .map((same) => {
      const decided = same.filter((each) => each.decided).length;
      return { label: same[0]?.label ?? "", decided, leading: same.length - decided };
    })
    .sort((a, b) => b.decided - a.decided || b.leading - a.leading);
}

/** Reads where a class stands, for its wall and its host. */
export class Walls {
  /** A closed room is not kept in memory, and a wall asks every two seconds. */
  private readonly closed = new Map<string, { version: string; summary: Summary }>();

  constructor(private readonly parts: Pick<StudyParts, "db" | "rooms">) {}

  async wall({ id: studyId, design, plan, endedAt }: Study): Promise<Wall> {
    const { db } = this.parts;
    const groups = await db.group.findMany({
      where: { studyId },
      select: { meeting: true, status: true },
    });
    const number = groups.reduce((latest, { meeting }) => Math.max(latest, meeting), 0);
    const rows = await db.room.findMany({
      where: { studyId, round: number },
      select: { id: true, head: true, epoch: true, group: { select: { id: true, number: true } } },
      orderBy: { group: { number: "asc" } },
    });
    const rooms: WallRoom[] = [];
    for (const { id, head, epoch, group } of rows) {
      const summary = await this.summary(id, head, epoch);
      if (summary && group) rooms.push({ id, groupId: group.id, number: group.number, ...summary });
    }
    const underWay = groups.some(({ status }) => status === "active");
    return {
      title: design.title,
      language: design.language,
      stage: endedAt ? "over" : number === 0 ? "arriving" : underWay ? "discussing" : "between",
      number,
      questions: plan.rounds,
      question: plan.cells[0]?.[number - 1]?.task.question,
      people: await db.participant.count({ where: { studyId, status: attending } }),
      rooms,
      totals: totalsOf(rooms),
    };
  }

  private async summary(id: string, head: number, epoch: number): Promise<Summary | undefined> {
    const { rooms } = this.parts;
    const version = `${epoch} ${head}`;
    const known = this.closed.get(id);
    if (known?.version === version) return known.summary;
    // Words may have been hidden on another node a moment ago.
    const cached = rooms.cached(id);
    if (cached && (cached.epoch !== epoch || cached.state.seq < head)) await rooms.refresh(id);
    const room = await readRoom(rooms, id);
    if (room && isEmptied(room)) return undefined;
    const summary = room && summaryOf(room, rooms.clock.now());
    if (this.closed.size >= mostRemembered) this.closed.clear();
    if (summary && room.closed) this.closed.set(id, { version, summary });
    return summary;
  }
}
