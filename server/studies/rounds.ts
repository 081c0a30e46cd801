import type { ClockCommand } from "@/core/room/commands";
import { byClock } from "@/core/room/events";
import type { RoomState } from "@/core/room/state";
import { nameOf, personAt, present } from "@/core/room/state";
import type { GroupState, MeetingFacts, Member } from "@/core/study/lifecycle/state";
import { isAtDoor, isInRounds } from "@/core/study/lifecycle/state";
import { meetingStep, roundOf } from "@/core/study/plan";
import { setupFor } from "@/server/facilitation/treatment";
import { newId } from "@/server/platform/tokens";
import { createRoom, pseudonyms } from "@/server/rooms/create";
import type { Room } from "@/server/rooms/rooms";
import type { Study, StudyParts } from "./study";
import { withStudyLock } from "./study";

export function factsOfRoom(
  { closed, startedAt, status, people }: RoomState,
  meeting: number,
): MeetingFacts {
  const seats = people.map(({ seat }) => seat);
  if (status !== "closed") return { meeting, seats, status };
  return {
    meeting,
    seats,
    status: startedAt && closed?.reason !== "dropout" ? "held" : "abandoned",
  };
}

/**
 * Keeps each group's room in step with what the kernel has decided. It compares what is with what
 * should be, so a crash between any two writes, or two nodes at work at once, does no harm.
 */
export class Rounds {
  constructor(private readonly parts: StudyParts) {}

  /** By group: the room of its present meeting, unless it is a group step, or that has not been made or its group is done. */
  async roomsOf({ plan }: Study, groups: GroupState[]): Promise<Map<string, Room>> {
    const { db, rooms } = this.parts;
    const rounds = new Map(
      groups.flatMap(({ id, status, meeting }) => {
        const step = meetingStep(plan, meeting);
        return status !== "finished" && step?.kind === "discussion"
          ? [[id, step.round] as const]
          : [];
      }),
    );
    const found = new Map<string, Room>();
    if (rounds.size === 0) return found;
    const rows = await db.room.findMany({
      where: { groupId: { in: [...rounds.keys()] } },
      select: { id: true, groupId: true, round: true },
    });
    for (const { id, groupId, round } of rows) {
      const room = rounds.get(groupId as string) === round ? await rooms.open(id) : undefined;
      if (room) found.set(groupId as string, room);
    }
    return found;
  }

  async mend(
    study: Study,
    group: GroupState,
    members: Member[],
    known: Room | undefined,
  ): Promise<void> {
    const { rooms, notify } = this.parts;
    if (group.status === "finished" || (group.status === "failed" && !known)) return;
    const remaining = members.filter((person) => isInRounds(person, group));
    const room = known ?? (await this.open(study, group, remaining.length));
    if (!room || room.state.closed) return;
    const tell = (command: ClockCommand): Promise<unknown> =>
      rooms.submit(room.id, byClock, command);

    await this.unseatLeavers(room, members);
    if (group.status === "failed") return void (await tell({ type: "close", reason: "dropout" }));

    const atDoor = remaining.filter((person) => isAtDoor(person, group, study.plan));
    const entering = atDoor.filter(({ id }) => personAt(room.state, id)?.attendance !== "in");
    for (const person of entering) await this.seat(study, group, room, person);
    if (room.state.status === "waiting" && atDoor.length === remaining.length)
      await tell({ type: "begin" });
    notify(entering.map(({ id }) => id));
  }

  /** Anyone in the room for whom the study has ended is marked there as having left or been removed. */
  private async unseatLeavers({ id: roomId, state }: Room, members: Member[]): Promise<void> {
    const { db, rooms } = this.parts;
    for (const { seat } of present(state)) {
      if (members.some(({ id, status }) => id === seat && status === "active")) continue;
      const { status } =
        (await db.participant.findUnique({ where: { id: seat }, select: { status: true } })) ?? {};
      // They may have been reinstated a moment ago. Those whose group ended were there to its end.
      if (status === "active" || status === "group-ended") continue;
      await rooms.submit(roomId, byClock, {
        type: "attend",
        seat,
        attendance: status === "dropped" ? "left" : "removed",
      });
    }
  }

  private async seat(
    study: Study,
    group: GroupState,
    room: Room,
    { id, place }: Member,
  ): Promise<void> {
    const { db, rooms } = this.parts;
    if (personAt(room.state, id)) {
      // They left this room, so they are let back in only if the study still has them.
      if (await db.participant.count({ where: { id, status: "active" } }))
        await rooms.submit(room.id, byClock, {
          type: "attend",
          seat: id,
          attendance: "in",
          reinstated: true,
        });
      return;
    }
    // The group's number and the person's place give them the same name in every round.
    const names = pseudonyms(
      room.state.setup,
      `${study.design.assignment.seed} ${group.number}`,
    ).slice(place ?? 0);
    await rooms.submit(room.id, byClock, {
      type: "join",
      seat: id,
      names,
      simulated: study.simulated || undefined,
    });
    const pseudonym = nameOf((rooms.cached(room.id) ?? room).state, id);
    await db.participant.updateMany({ where: { id }, data: { pseudonym } });
  }

  private async open(
    study: Study,
    { id: groupId, cell, meeting }: GroupState,
    expected: number,
  ): Promise<Room | undefined> {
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
    return rooms.open(roomId);
  }
}
