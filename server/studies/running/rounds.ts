import { namePattern } from "@/core/basics/text";
import type { ClockCommand } from "@/core/room/commands";
import { byClock } from "@/core/room/events";
import { nameOf, personAt } from "@/core/room/state";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import type { GroupState, MeetingFacts, Member, StudyState } from "@/core/study/lifecycle/state";
import { isAtDoor, isInRounds } from "@/core/study/lifecycle/state";
import { meetingStep, roundOf } from "@/core/study/plan";
import { setupFor } from "@/server/facilitation/treatment";
import { newId } from "@/server/platform/tokens";
import { createRoom, pseudonyms } from "@/server/rooms/create";
import { type Outline, outlineOf } from "@/server/rooms/outlines";
import type { Study, StudyParts } from "@/server/studies/study";
import { withStudyLock } from "@/server/studies/study";

export function factsOfRoom(room: Outline, meeting: number): MeetingFacts {
  const seats = room.people.map(({ seat }) => seat);
  if (room.status !== "closed") return { meeting, seats, status: room.status };
  const { startedAt, closed } = room.whole;
  const wasHeld = startedAt && closed?.reason !== "dropout";
  return { meeting, seats, status: wasHeld ? "held" : "abandoned" };
}

/** The pseudonyms to try, in order. The group's number and the person's place give them the same name in every round. */
function namesFor(
  { design, plan }: Study,
  group: GroupState,
  room: Outline,
  place: number,
): string[] {
  const all = pseudonyms(room.setup, `${design.assignment.seed} ${group.number}`);
  const names = [...all.slice(place), ...all.slice(0, place)];
  if (!design.lobby.ownNames) return names;
  // Own names are put in wherever a facilitator writes a pseudonym, so those in the topics come last.
  const inTopics = new Set(JSON.stringify(plan.cells[group.cell]).match(namePattern(all)));
  return names.sort((a, b) => Number(inTopics.has(a)) - Number(inTopics.has(b)));
}

/**
 * Keeps each group's room in step with what the kernel has decided. It compares what is with what
 * should be, so a crash between any two writes, or two nodes at work at once, does no harm.
 */
export class Rounds {
  constructor(private readonly parts: StudyParts) {}

  /** By group: the room of its present meeting, unless it is a group step, or that has not been made or its group is done. */
  async roomsOf({ plan }: Study, groups: GroupState[]): Promise<Map<string, Outline>> {
    const { db } = this.parts;
    const rounds = new Map(
      groups.flatMap(({ id, status, meeting }) => {
        const step = meetingStep(plan, meeting);
        return status !== "finished" && step?.kind === "discussion"
          ? [[id, step.round] as const]
          : [];
      }),
    );
    const found = new Map<string, Outline>();
    if (rounds.size === 0) return found;
    const rows = await db.room.findMany({
      where: { groupId: { in: [...rounds.keys()] } },
      select: { id: true, groupId: true, round: true },
    });
    const current = rows.filter(({ groupId, round }) => rounds.get(groupId as string) === round);
    const outlines = await this.parts.outlines?.of(current.map(({ id }) => id));
    for (const { id, groupId } of current) {
      const room = outlines?.get(id) ?? (await this.load(id));
      if (room) found.set(groupId as string, room);
    }
    return found;
  }

  async mend(
    study: Study,
    group: GroupState,
    members: Member[],
    known: Outline | undefined,
    { outages, endedAt }: StudyState,
  ): Promise<void> {
    const { db, rooms, notify, serverOutages } = this.parts;
    if (group.status === "finished" || ((group.status === "failed" || endedAt) && !known)) return;
    const pacing = pacingOf(study.design);
    const remaining = members.filter((person) => isInRounds(person, group));
    const room = known ?? (await this.open(study, group, remaining.length));
    if (!room || room.status === "closed") return;
    const tell = (command: ClockCommand): Promise<unknown> =>
      rooms.submit(room.id, byClock, command);

    await this.unseatLeavers(room, group, members);
    const reason = pacing.closes(group, remaining, { endedAt });
    if (reason) return void (await tell({ type: "close", reason }));

    const atDoor = remaining.filter((person) => isAtDoor(person, group, study.plan));
    const entering = atDoor.filter(
      (person) => personAt(room, person.id)?.attendance !== "in" && pacing.seats(person),
    );
    for (const person of entering) await this.seat(study, group, room, person);
    if (room.status === "waiting") {
      const down = group.gatheringSince === null ? [] : await serverOutages(db);
      const clocks = { ...study, outages, serverOutages: down, now: rooms.clock.now() };
      if (pacing.begins(clocks, group, remaining)) await tell({ type: "begin" });
    }
    // The others need the name of whoever comes in.
    const told = study.design.lobby.ownNames && entering.length > 0 ? atDoor : entering;
    notify(told.map(({ id }) => id));
  }

  /** Anyone in the room who is away, has been moved or is out of the study is marked there as having left or been removed. */
  private async unseatLeavers(
    { id: roomId, people }: Outline,
    group: GroupState,
    members: Member[],
  ): Promise<void> {
    const { db, rooms, isHere } = this.parts;
    for (const { seat, attendance: was } of people) {
      const member = members.find(({ id, status }) => id === seat && status === "active");
      if (was === "removed" || (member && (!member.away || was === "left" || isHere(seat))))
        continue;
      const select = { status: true, groupId: true };
      const { status, groupId } =
        (await db.participant.findUnique({ where: { id: seat }, select })) ?? {};
      const moved = groupId !== group.id;
      // An active non-member may have just been reinstated, and someone whose group ended never left it.
      const stays = was === "left" || (status === "active" && !member) || status === "group-ended";
      if (stays && !moved) continue;
      const mayReturn = !moved && (status === "dropped" || status === "active");
      await rooms.submit(roomId, byClock, {
        type: "attend",
        seat,
        attendance: mayReturn ? "left" : "removed",
        forGood: (mayReturn && status === "dropped") || undefined,
        moved: moved || undefined,
      });
    }
  }

  private async seat(
    study: Study,
    group: GroupState,
    room: Outline,
    { id, place }: Member,
  ): Promise<void> {
    const { db, rooms } = this.parts;
    if (!personAt(room, id))
      await rooms.submit(room.id, byClock, {
        type: "join",
        seat: id,
        names: namesFor(study, group, room, place ?? 0),
        simulated: study.simulated || undefined,
      });
    // Someone who left this room is let back in only if they are still an active member of its group.
    else if (await db.participant.count({ where: { id, status: "active", groupId: group.id } }))
      await rooms.submit(room.id, byClock, {
        type: "attend",
        seat: id,
        attendance: "in",
        reinstated: true,
      });
    const pseudonym = nameOf(rooms.cached(room.id)?.state ?? room, id);
    await db.participant.updateMany({ where: { id }, data: { pseudonym } });
  }

  private async open(
    study: Study,
    { id: groupId, cell, meeting }: GroupState,
    expected: number,
  ): Promise<Outline | undefined> {
    const { db, rooms, library } = this.parts;
    const { design, plan, simulated } = study;
    const step = meetingStep(plan, meeting);
    const planned = roundOf(plan, step, cell);
    if (!step?.round || !planned)
      throw new Error("A group is in a round that its cell does not have");
    const { round } = step;
    const { condition, task } = planned;
    const treatmentHash = study.treatments[condition.name] as string;
    const setup = setupFor(await library.frozen(treatmentHash), {
      ...condition,
      ...task,
      expected: Math.max(1, expected),
      language: design.language,
      graceSec: design.dropout.graceSec,
    });
    const roomId = await withStudyLock(db, study.id, async (tx) => {
      const made = await tx.room.findUnique({
        where: { groupId_round: { groupId, round } },
        select: { id: true },
      });
      if (made) return made.id;
      const columns = {
        id: newId(),
        studyId: study.id,
        groupId,
        round,
        condition: condition.name,
        treatmentHash,
      };
      await createRoom(
        tx,
        { ...columns, simulated, watched: !simulated },
        setup,
        rooms.clock.now(),
      );
      return columns.id;
    });
    return this.load(roomId);
  }

  private async load(id: string): Promise<Outline | undefined> {
    const room = await this.parts.rooms.open(id);
    return room && outlineOf(room);
  }
}
