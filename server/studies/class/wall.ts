import type { Wall } from "@/core/contract/class";
import type { WaitingRoom } from "@/core/contract/moderation";
import { isEmptied } from "@/core/room/state";
import { readRoom } from "@/server/rooms/reader";
import type { Study, StudyParts } from "@/server/studies/study";
import { Approvals } from "./approvals";
import { attending } from "./members";
import { type Summary, summaryOf, tileOf, totalsOf } from "./wall-room";

const mostRemembered = 2_000;

/** The question that a class is on or last had, and its rooms. */
interface Present {
  number: number;
  underWay: boolean;
  rooms: { id: string; group: { id: string; number: number }; summary: Summary }[];
}

/** Reads where a class stands, for its wall and its host. */
export class Walls {
  /** A closed room is not kept in memory, and a wall asks every two seconds. */
  private readonly closed = new Map<string, { version: string; summary: Summary }>();

  constructor(private readonly parts: Pick<StudyParts, "db" | "rooms">) {}

  /** For the host's own screen, with every group's words. */
  async wall(study: Study): Promise<Wall> {
    return this.draw(study, await this.present(study), Approvals.notNeeded);
  }

  /** For the projector, with only the words that the host has let through. */
  async projected(study: Study): Promise<Wall> {
    const present = await this.present(study);
    return this.draw(study, present, await Approvals.of(this.parts.db, study, present.number));
  }

  /** The options on the present question that the projector may not show yet. */
  async waiting(study: Study): Promise<WaitingRoom[]> {
    const { number: question, rooms } = await this.present(study);
    const approvals = await Approvals.of(this.parts.db, study, question);
    return rooms.flatMap(({ id, group, summary }) => {
      const words = approvals.waiting(summary.labels);
      return words.length > 0 ? { discussion: id, group: group.number, question, words } : [];
    });
  }

  private async present({ id: studyId }: Study): Promise<Present> {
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
    const rooms: Present["rooms"] = [];
    for (const { id, head, epoch, group } of rows) {
      const summary = await this.summary(id, head, epoch);
      if (summary && group) rooms.push({ id, group, summary });
    }
    return { number, underWay: groups.some(({ status }) => status === "active"), rooms };
  }

  private async draw(study: Study, present: Present, approvals: Approvals): Promise<Wall> {
    const { id: studyId, design, plan, endedAt } = study;
    const { number, underWay } = present;
    const rooms = present.rooms.map(({ id, group, summary }) => ({
      id,
      groupId: group.id,
      number: group.number,
      ...tileOf(summary, approvals),
    }));
    return {
      title: design.title,
      language: design.language,
      stage: endedAt ? "over" : number === 0 ? "arriving" : underWay ? "discussing" : "between",
      number,
      questions: plan.rounds,
      question: plan.cells[0]?.[number - 1]?.task.question,
      people: await this.parts.db.participant.count({ where: { studyId, status: attending } }),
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
    const summary = room && summaryOf(id, room, rooms.clock.now());
    if (this.closed.size >= mostRemembered) this.closed.clear();
    if (summary && room.closed) this.closed.set(id, { version, summary });
    return summary;
  }
}
