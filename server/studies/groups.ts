import { byClock } from "@/core/room/events";
import { personAt, type RoomState } from "@/core/room/state";
import type { Ending } from "@/core/study/survey";
import { setupFor } from "@/server/facilitation/treatment";
import type { Group, Participant } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";
import { createRoom, pseudonyms } from "../rooms/create";
import { endFor, type Study, type StudyParts, withStudyLock } from "./study";

type ActiveGroup = Group & { participants: Participant[]; rooms: { id: string; round: number }[] };

/**
 * Takes groups through their rounds. Each tick compares what is with what should be, so a crash
 * between any two writes, or two nodes ticking at once, does no harm.
 */
export class Groups {
  private readonly missingSince = new Map<string, number>();

  constructor(private readonly parts: StudyParts) {}

  /** Nobody's absence counts while the server itself could not be reached. */
  forgive(): void {
    this.missingSince.clear();
  }

  async tick(study: Study): Promise<void> {
    const groups = await this.parts.db.group.findMany({
      where: { studyId: study.id, status: "active" },
      include: {
        participants: { orderBy: { place: "asc" } },
        rooms: { select: { id: true, round: true } },
      },
      orderBy: { number: "asc" },
    });
    for (const group of groups) await this.conduct(study, group);
  }

  private async conduct(study: Study, group: ActiveGroup): Promise<void> {
    const { rooms } = this.parts;
    const roomId =
      group.rooms.find(({ round }) => round === group.round)?.id ??
      (await this.openRoom(study, group));
    const room = (await rooms.open(roomId))?.state;
    if (!room) return;
    const active = await this.loseLeavers(study, group, roomId, room);
    const { groupSize, dropout } = study.design;
    const needed = dropout.rule === "end" ? groupSize : Math.min(dropout.minimum, groupSize);

    if (room.closed && room.closed.reason !== "dropout" && room.startedAt) {
      // A researcher may have started it without someone, who has now missed it.
      const absent = active.map(({ id }) => id).filter((id) => !personAt(room, id));
      await endFor(this.parts.db, absent, "dropped", rooms.clock.now());
      this.parts.notify(absent);
      return this.nextRound(study, group);
    }
    if (room.closed || active.length < needed) return this.fail(group, roomId);

    const step = study.plan.discussionSteps[group.round - 1];
    const arrived = active.filter((person) => person.step === step);
    const newcomers = arrived.filter(({ id }) => !personAt(room, id));
    for (const { id, place } of newcomers) {
      // The group's number and the person's place give them the same name in every round.
      const names = pseudonyms(room.setup, `${study.design.assignment.seed} ${group.number}`).slice(
        place ?? 0,
      );
      await rooms.submit(roomId, byClock, {
        type: "join",
        seat: id,
        names,
        simulated: study.simulated || undefined,
      });
    }
    if (room.status === "waiting" && arrived.length === active.length)
      await rooms.submit(roomId, byClock, { type: "begin" });
    else if (room.status === "waiting" && arrived.length > 0 && !group.gatheringSince) {
      await this.change(group, { gatheringSince: new Date(rooms.clock.now()) });
    }
    this.parts.notify(newcomers.map(({ id }) => id));
  }

  /** Ends the study for members who have gone, and returns those who remain. */
  private async loseLeavers(
    study: Study,
    group: ActiveGroup,
    roomId: string,
    room: RoomState,
  ): Promise<Participant[]> {
    const { db, rooms, notify } = this.parts;
    const remaining: Participant[] = [];
    for (const person of group.participants) {
      const attendance = personAt(room, person.id)?.attendance;
      if (person.status !== "active") {
        if (attendance === "in" && !room.closed)
          await rooms.submit(roomId, byClock, {
            type: "attend",
            seat: person.id,
            attendance: "removed",
          });
        continue;
      }
      const overdue = !attendance && this.isOverdue(study, group, person);
      const ending: Ending | undefined =
        attendance === "removed"
          ? "removed"
          : attendance === "left" || overdue
            ? "dropped"
            : undefined;
      if (!ending) remaining.push(person);
      else {
        await endFor(db, [person.id], ending, rooms.clock.now());
        notify([person.id]);
      }
    }
    return remaining;
  }

  /** Whether a member who has not reached the room has been away, or kept the others, too long. */
  private isOverdue(
    { design: { dropout } }: Study,
    { gatheringSince }: Group,
    { id }: Participant,
  ): boolean {
    const now = this.parts.rooms.clock.now();
    const since = this.parts.isHere(id) ? now : (this.missingSince.get(id) ?? now);
    const overdue = now - since >= dropout.graceSec * 1000;
    if (this.parts.isHere(id) || overdue) this.missingSince.delete(id);
    else this.missingSince.set(id, since);
    return (
      overdue ||
      (gatheringSince !== null && now - Number(gatheringSince) >= dropout.gatherMinutes * 60_000)
    );
  }

  private async openRoom(
    study: Study,
    { id: groupId, cell, round, participants }: ActiveGroup,
  ): Promise<string> {
    const { db, rooms, library } = this.parts;
    const { design, plan, simulated } = study;
    const planned = plan.cells[cell]?.[round - 1];
    if (!planned) throw new Error("A group is in a round that its cell does not have");
    const { condition, topic: question } = planned;
    const treatmentHash = study.treatments[condition.name] as string;
    const expected = Math.max(1, participants.filter(({ status }) => status === "active").length);
    const occasion = {
      ...condition,
      question,
      expected,
      language: design.language,
      graceSec: design.dropout.graceSec,
    };
    const setup = setupFor(await library.frozen(treatmentHash), occasion);
    return withStudyLock(db, study.id, async (tx) => {
      const made = await tx.room.findUnique({
        where: { groupId_round: { groupId, round } },
        select: { id: true },
      });
      if (made) return made.id;
      const id = newId();
      const columns = {
        id,
        studyId: study.id,
        groupId,
        round,
        condition: condition.name,
        treatmentHash,
        simulated,
        watched: !simulated,
      };
      await createRoom(tx, columns, setup, rooms.clock.now());
      return id;
    });
  }

  private nextRound({ plan }: Study, group: Group): Promise<void> {
    const last = group.round === plan.discussionSteps.length;
    return this.change(
      group,
      last ? { status: "finished" } : { round: group.round + 1, gatheringSince: null },
    );
  }

  private async fail(group: Group, roomId: string): Promise<void> {
    await this.parts.rooms.submit(roomId, byClock, { type: "close", reason: "dropout" });
    await this.change(group, { status: "failed" });
  }

  private async change({ id, round }: Group, data: Partial<Group>): Promise<void> {
    await this.parts.db.group.updateMany({ where: { id, round, status: "active" }, data });
  }
}
