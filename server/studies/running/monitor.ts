import { storable } from "@/core/basics/text";
import { stageOf } from "@/core/contract/class";
import type { AccessRequest, Overview, PersonRow, Tile } from "@/core/contract/monitor";
import { present, type RoomState, timeLeft } from "@/core/room/state";
import { awaitsApproval } from "@/core/room/turn";
import { describeCell } from "@/core/study/cells";
import type { Design } from "@/core/study/design";
import { endings, holdsPlace, mayBeReinstated } from "@/core/study/endings";
import { sizeRange } from "@/core/study/group-size";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { GroupState, Member } from "@/core/study/lifecycle/state";
import { cameTo } from "@/core/study/lifecycle/steps";
import { stepName, stepsInUse } from "@/core/study/plan";
import { studiesOpenTo } from "@/server/accounts/access";
import type { Account } from "@/server/accounts/accounts";
import { latestPeoplePosts, silentSince } from "@/server/facilitation/toolkit/reading";
import { failedCalls, spendingOf } from "@/server/models/spending";
import { readRoom } from "@/server/rooms/reader";
import { requestCode, tidyId } from "@/server/studies/enrolment/enrolment";
import { isAnyoneCutOff } from "@/server/studies/lifecycle/lifecycle-rows";
import type { Study, StudyParts } from "@/server/studies/study";
import { labelFields, personLabel } from "./person-label";

const silenceMs = 90_000;
const peopleShown = 50;

/** How many people stand just so. */
interface Standing extends Pick<Member, "status" | "step" | "seatedIn" | "leftBehind"> {
  group: Pick<GroupState, "status" | "meeting" | "cell"> | null;
  people: number;
}

function tileOf(
  room: RoomState,
  design: Design,
  now: number,
): Pick<Tile, "phase" | "decided" | "leftMs" | "postsPerMinute" | "balance" | "alerts"> {
  const running = room.status === "running" && !room.pausedAt;
  const recent = latestPeoplePosts(room, 200).filter(({ at }) => now - at < 120_000);
  // A class's groups have no set size, and someone whom its host has moved is no dropout.
  const size = !pacingOf(design).isExperiment
    ? room.people.filter(({ attendance }) => attendance !== "removed").length
    : room.startedAt
      ? sizeRange(design.groupSize).min
      : room.people.length;
  return {
    phase: stageOf(room),
    decided: Boolean(room.decision),
    leftMs: timeLeft(room, now),
    postsPerMinute: recent.length / Math.min(2, Math.max(0.5, (now - room.startedAt) / 60_000)),
    balance: room.people.map(({ name, posts }) => ({ name, posts })),
    alerts: [
      ...(running && now - silentSince(room) > silenceMs ? ["Silence"] : []),
      ...(present(room).length < size ? ["Dropout"] : []),
    ],
  };
}

/** A running study at a glance. */
export class Monitor {
  constructor(private readonly parts: StudyParts) {}

  async overview(study: Study): Promise<Overview> {
    const { db, isHere } = this.parts;
    const { id: studyId, plan } = study;
    const counts = await db.$queryRaw<Standing[]>`
      SELECT p.status, step, "seatedIn", "leftBehind", count(*)::int AS people,
        CASE WHEN g.id IS NOT NULL THEN jsonb_build_object('status', g.status, 'meeting', g.meeting, 'cell', g.cell) END AS "group"
      FROM participants p LEFT JOIN groups g ON g.id = p."groupId"
      WHERE p."studyId" = ${studyId} GROUP BY 1, 2, 3, 4, 6`;
    const count = (test: (row: Standing) => boolean): number =>
      counts.filter(test).reduce((sum, { people }) => sum + people, 0);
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
      where: { open: true, byResearcher: false, participant: { studyId } },
      select: { roomId: true, postSeq: true },
    });
    const groupsWithoutText = await db.group.count({
      where: { studyId, results: { some: { outcome: "failed" } } },
    });
    const inLab = study.design.recruit.source === "lab";
    return {
      funnel: stepsInUse(plan).map(([index, step]) => ({
        name: stepName(step),
        reached: count((row) => cameTo(plan, index, row, row.group ?? undefined)),
        now: count((row) => row.step === index && row.status === "active"),
      })),
      endings: endings.map((ending) => ({
        ending,
        count: count(({ status }) => status === ending),
      })),
      places: {
        taken: count(({ status }) => holdsPlace(status)),
        all: study.design.recruit.places,
        seats: inLab ? await db.identity.count({ where: { studyId } }) : undefined,
      },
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
      spending: await spendingOf(db, study),
      outage: await isAnyoneCutOff(db, studyId, this.parts.rooms.clock.now()),
      groupsWithoutText,
      failedCalls: groupsWithoutText > 0 ? await failedCalls(db, studyId) : [],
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
      ? [
          {
            identity: {
              OR: [
                {
                  outsideId: {
                    equals: id.replace(/[\\%_]/g, "\\$&"),
                    mode: "insensitive" as const,
                  },
                },
                { seatCode: tidyId(id) ?? "" },
                { name: { contains: id, mode: "insensitive" as const } },
              ],
            },
          },
        ]
      : [];
    const rows = await this.parts.db.participant.findMany({
      where: { studyId, ...(id && { OR: [{ id }, ...outside] }) },
      include: labelFields,
      orderBy: { arrivedAt: "desc" },
      take: peopleShown,
    });
    return rows.map((row) => ({
      ...personLabel(row, mayUseOutsideIds),
      status: row.status,
      step: stepName(plan.steps[row.step]),
      leftBehind: row.leftBehind,
      mayReinstate: mayBeReinstated(row, plan.steps.length),
      arrivedAt: Number(row.arrivedAt),
    }));
  }

  /** The studies open to an account that have an open call or a request for access. */
  studiesInNeed(account: Account): Promise<Pick<Study, "id" | "title" | "ownerId">[]> {
    const OR = [
      { participants: { some: { calls: { some: { open: true, byResearcher: false } } } } },
      { participants: { some: { keys: { some: { approved: false } } } } },
    ];
    return this.parts.db.study.findMany({
      where: { AND: [studiesOpenTo(account), { OR }] },
      select: { id: true, title: true, ownerId: true },
      orderBy: { createdAt: "desc" },
    });
  }

  /** Browsers that ask to be let in as someone who started elsewhere. */
  async requests(studyId: string): Promise<AccessRequest[]> {
    const keys = await this.parts.db.participantKey.findMany({
      where: { approved: false, participant: { studyId } },
      include: { participant: { include: labelFields } },
      take: 100,
    });
    return keys.map(({ tokenHash, participant }) => ({
      key: tokenHash,
      code: requestCode(tokenHash),
      person: personLabel(participant, true),
    }));
  }

  async answerAccessRequest(studyId: string, tokenHash: string, approved: boolean): Promise<void> {
    const where = { tokenHash, approved: false, participant: { studyId } };
    const { participantKey } = this.parts.db;
    await (approved
      ? participantKey.updateMany({ where, data: { approved } })
      : participantKey.deleteMany({ where }));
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
      { roomId: string; outcome: string; detail: string | null; at: number }[]
    >`
      SELECT DISTINCT ON ("roomId") "roomId", outcome, detail, at FROM turns
      WHERE "roomId" = ANY(${live.map(({ id }) => id)}) AND (model IS NOT NULL OR draft IS NOT NULL) ORDER BY "roomId", number DESC`;
    const lastCall = new Map(lastCalls.map((turn) => [turn.roomId, turn]));
    const tiles: Tile[] = [];
    for (const { id, round, condition, group } of live) {
      const room = await readRoom(rooms, id);
      if (!room) continue;
      const tile = tileOf(room, design, rooms.clock.now());
      const raised: string[] = calls
        .filter(({ roomId }) => roomId === id)
        .map(({ postSeq }) => (postSeq ? "Reported post" : "Call for help"));
      const turn = lastCall.get(id);
      if (turn?.outcome === "failed") raised.push("Model failing");
      if (turn && awaitsApproval(turn, room)) raised.push("Draft waiting");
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
