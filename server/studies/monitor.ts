import { storable } from "@/core/basics/text";
import type { AccessRequest, Overview, PersonRow, Tile } from "@/core/contract/monitor";
import { byClock, byStaff } from "@/core/room/events";
import { present, type RoomState, timeLeft } from "@/core/room/state";
import { needsApproval } from "@/core/room/turn";
import { describeCell, stepName } from "@/core/study/plan";
import { endings } from "@/core/study/survey";
import { latestPeoplePosts, silentSince } from "@/server/facilitation/toolkit/reading";
import { readRoom } from "@/server/rooms/reader";
import { requestCode, tidyId } from "./enrolment";
import { endFor, type Study, type StudyParts, spentUsd, withStudyLock } from "./study";

const silenceMs = 90_000;
const peopleShown = 50;

function tileOf(
  room: RoomState,
  size: number,
  now: number,
): Pick<Tile, "phase" | "leftMs" | "postsPerMinute" | "balance" | "alerts"> {
  const running = room.status === "running" && !room.pausedAt;
  const recent = latestPeoplePosts(room, 200).filter(({ at }) => now - at < 120_000);
  return {
    phase: room.pausedAt ? "paused" : running ? room.phase : room.status,
    leftMs: timeLeft(room, now),
    postsPerMinute: recent.length / Math.min(2, Math.max(0.5, (now - room.startedAt) / 60_000)),
    balance: room.people.map(({ name, posts }) => ({ name, posts })),
    alerts: [
      ...(running && now - silentSince(room) > silenceMs ? ["Silence"] : []),
      ...(present(room).length < (room.startedAt ? size : room.people.length) ? ["Dropout"] : []),
    ],
  };
}

/** A running study at a glance, and what a researcher can do to the people in it. */
export class Monitor {
  constructor(private readonly parts: StudyParts) {}

  async overview(study: Study): Promise<Overview> {
    const { db, isHere } = this.parts;
    const { id: studyId, plan } = study;
    const counts = await db.participant.groupBy({
      by: ["status", "step"],
      where: { studyId },
      _count: true,
    });
    const count = (test: (row: (typeof counts)[number]) => boolean): number =>
      counts.filter(test).reduce((sum, { _count }) => sum + _count, 0);
    const waiting = await db.participant.findMany({
      where: { studyId, status: "active", step: plan.lobbyStep },
    });
    const groups = await db.group.groupBy({
      by: ["cell", "status"],
      where: { studyId },
      _count: true,
    });
    const inCell = (index: number, wanted: string): number =>
      groups.find(({ cell, status }) => cell === index && status === wanted)?._count ?? 0;
    const calls = await db.call.findMany({
      where: { open: true, participant: { studyId } },
      include: { participant: { select: { group: { select: { number: true } } } } },
      orderBy: { at: "asc" },
      take: 100,
    });
    return {
      funnel: plan.steps.map((step, index) => ({
        name: stepName(step),
        reached: count((row) => row.step >= index),
        now: count((row) => row.step === index && row.status === "active"),
      })),
      endings: endings.map((ending) => ({
        ending,
        count: count(({ status }) => status === ending),
      })),
      lobby: {
        here: waiting.filter(({ id, away }) => isHere(id) && !away).length,
        away: waiting.filter(({ id, away }) => !isHere(id) || away).length,
        checking: waiting.filter(({ checkId }) => checkId).length,
      },
      cells: plan.cells.map((cell, index) => ({
        name: describeCell(cell),
        active: inCell(index, "active"),
        finished: inCell(index, "finished"),
        failed: inCell(index, "failed"),
      })),
      spentUsd: await spentUsd(db, studyId),
      calls,
      tiles: await this.tiles(study, calls),
    };
  }

  /** The latest arrivals or, given a participant id or an outside id, that person. */
  async people(
    { id: studyId, plan }: Study,
    search: string | undefined,
    mayUseOutsideIds: boolean,
  ): Promise<PersonRow[]> {
    const id = storable(search ?? "")
      .trim()
      .toLowerCase();
    const outside = mayUseOutsideIds
      ? [{ identity: { OR: [{ outsideId: id }, { seatCode: tidyId(id) ?? "" }] } }]
      : [];
    const rows = await this.parts.db.participant.findMany({
      where: { studyId, ...(id && { OR: [{ id }, ...outside] }) },
      include: { group: { select: { number: true } } },
      orderBy: { arrivedAt: "desc" },
      take: peopleShown,
    });
    return rows.map(({ id, status, step, group, arrivedAt }) => ({
      id,
      status,
      step: stepName(plan.steps[step]),
      group: group?.number,
      arrivedAt: Number(arrivedAt),
    }));
  }

  /** Browsers that ask to be let in as someone who started elsewhere. */
  async requests(studyId: string): Promise<AccessRequest[]> {
    const keys = await this.parts.db.participantKey.findMany({
      where: { approved: false, participant: { studyId } },
      include: { participant: { select: { identity: true } } },
      take: 100,
    });
    return keys.map(({ tokenHash, participant }) => ({
      key: tokenHash,
      code: requestCode(tokenHash),
      outsideId: participant.identity?.outsideId ?? "",
    }));
  }

  async answerRequest(studyId: string, tokenHash: string, approved: boolean): Promise<void> {
    const where = { tokenHash, approved: false, participant: { studyId } };
    const { participantKey } = this.parts.db;
    await (approved
      ? participantKey.updateMany({ where, data: { approved } })
      : participantKey.deleteMany({ where }));
  }

  async closeCall(studyId: string, id: string): Promise<void> {
    await this.parts.db.call.updateMany({
      where: { id, participant: { studyId } },
      data: { open: false },
    });
  }

  async has(studyId: string, id: string): Promise<boolean> {
    return (await this.parts.db.participant.count({ where: { id, studyId } })) > 0;
  }

  /** Works at any step. Resolves to false if the study has no such person. */
  async remove(studyId: string, participantId: string, accountId?: string): Promise<boolean> {
    const { db, rooms, notify } = this.parts;
    if (!(await this.has(studyId, participantId))) return false;
    await withStudyLock(db, studyId, (tx) =>
      endFor(tx, [participantId], "removed", rooms.clock.now()),
    );
    const where = {
      status: { not: "closed" },
      group: { participants: { some: { id: participantId } } },
    };
    for (const { id } of await db.room.findMany({ where, select: { id: true } })) {
      const seat = participantId;
      if (accountId) await rooms.submit(id, byStaff(accountId), { type: "remove", seat });
      else await rooms.submit(id, byClock, { type: "attend", seat, attendance: "removed" });
    }
    notify([participantId]);
    return true;
  }

  private async tiles(
    { id: studyId, simulated, design }: Study,
    calls: { roomId: string | null; postSeq: number | null }[],
  ): Promise<Tile[]> {
    const { db, rooms } = this.parts;
    // A rehearsal's rooms are on another clock, so a tile's times would mean nothing.
    if (simulated) return [];
    const live = await db.room.findMany({
      where: { studyId, status: { not: "closed" } },
      select: { id: true, round: true, condition: true, group: { select: { number: true } } },
      orderBy: { createdAt: "asc" },
    });
    const lastCalls = await db.$queryRaw<
      { roomId: string; outcome: string; detail: string | null }[]
    >`
      SELECT DISTINCT ON ("roomId") "roomId", outcome, detail FROM turns
      WHERE "roomId" = ANY(${live.map(({ id }) => id)}) AND (model IS NOT NULL OR draft IS NOT NULL) ORDER BY "roomId", number DESC`;
    const lastCall = new Map(lastCalls.map((turn) => [turn.roomId, turn]));
    const tiles: Tile[] = [];
    for (const { id, round, condition, group } of live) {
      const room = await readRoom(rooms, id);
      if (!room) continue;
      const tile = tileOf(room, design.groupSize, rooms.clock.now());
      const raised: string[] = calls
        .filter(({ roomId }) => roomId === id)
        .map(({ postSeq }) => (postSeq ? "Reported post" : "Call for help"));
      const turn = lastCall.get(id);
      if (turn?.outcome === "failed") raised.push("Model failing");
      if (turn?.detail === needsApproval) raised.push("Draft waiting");
      const alerts = [...new Set([...raised, ...tile.alerts])];
      tiles.push({
        ...tile,
        alerts,
        roomId: id,
        title: `Group ${group?.number}, round ${round}`,
        condition: condition ?? "",
      });
    }
    return tiles;
  }
}
