import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { StaffCommand } from "@/core/room/commands";
import type { Actor } from "@/core/room/events";
import { present } from "@/core/room/state";
import type { HostRefusal } from "@/core/study/lifecycle/host";
import type { HostAct } from "@/core/study/lifecycle/state";
import { sha256 } from "@/server/platform/tokens";
import type { Lifecycle } from "@/server/studies/lifecycle";
import { everIn } from "@/server/studies/membership";
import type { Study, StudyParts } from "@/server/studies/study";

const refusals: Record<HostRefusal, string> = {
  "class-over": "This class has ended.",
  "not-next": "That is not the next question, or some rooms are still on this one. End it first.",
  "nobody-here": "Nobody is here yet. Show the QR code, and start once people have joined.",
  "not-movable": "This person is not at a discussion just now, so they cannot be moved.",
  "room-over": "That group has finished this question. Choose one that is still talking.",
};

const noRooms = fail("No room is open just now.", "conflict");

/** The stages to which a host can bring every room, and the command for each. */
export const advances = {
  discussing: { type: "start" },
  choosing: { type: "converge" },
  ended: { type: "end" },
} as const satisfies Record<string, StaffCommand>;

/** Who gives an order, and its id. An order that is sent again with the same id is carried out once. */
interface Order {
  by: Actor;
  id?: string;
}

/** What the host of a class does to all of it at once. */
export class Hosting {
  constructor(
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
  ) {}

  start(study: Study, question: number): Promise<Outcome> {
    return this.act(study, { type: "question-started", question });
  }

  end(study: Study): Promise<Outcome> {
    return this.act(study, { type: "class-ended" });
  }

  async gatherAtEnd(study: Study): Promise<void> {
    if (study.endedAt) await this.lifecycle.host(study, { type: "gathered" });
  }

  async move(study: Study, id: string, groupId: string): Promise<Outcome> {
    // A room keeps the seats of those who have left it.
    const where = { studyId: study.id, id: { not: id }, ...everIn([groupId]) };
    if ((await this.parts.db.participant.count({ where })) >= limits.roomPeople)
      return fail(
        `That group has had ${limits.roomPeople} people, which is all that a room holds.`,
      );
    return this.act(study, { type: "moved", id, groupId });
  }

  /** It names the question and the stage, so a second click takes no room further. */
  async advance(
    study: Study,
    question: number,
    to: keyof typeof advances,
    { by }: Order,
  ): Promise<Outcome> {
    await this.tell(await this.openRooms(study, question), advances[to], { by });
    return succeed();
  }

  async extend(study: Study, minutes: number, order: Order): Promise<Outcome> {
    const command = { type: "extend", seconds: Math.round(minutes * 60) } as const;
    const results = await this.tell(await this.openRooms(study), command, order);
    if (results.includes(undefined)) return succeed();
    return results.includes("over-time")
      ? fail(`A discussion can last ${limits.roomMinutes} minutes at most.`)
      : noRooms;
  }

  /** It is posted in every open room, and sent as a message to everyone who is in none. */
  async announce(study: Study, text: string, order: Required<Order>): Promise<Outcome> {
    const { db, rooms, notify } = this.parts;
    const open = await this.openRooms(study);
    const results = await this.tell(open, { type: "announce", text }, order);
    const told = open.flatMap((id, index) => {
      const room = rooms.cached(id);
      return room && !results[index] ? present(room.state).map(({ seat }) => seat) : [];
    });
    const others = await db.participant.findMany({
      where: { studyId: study.id, status: "active", id: { notIn: told } },
      select: { id: true },
    });
    if (told.length + others.length === 0) return fail("Nobody is here to read it.", "conflict");
    await db.call.createMany({
      data: others.map(({ id }) => ({
        id: sha256(`${order.id} ${id}`).slice(0, 32),
        ...{ participantId: id, text, byResearcher: true, at: new Date(rooms.clock.now()) },
      })),
      skipDuplicates: true,
    });
    notify(others.map(({ id }) => id));
    return succeed();
  }

  private async act(study: Study, act: HostAct): Promise<Outcome> {
    const refusal = await this.lifecycle.host(study, act);
    return refusal ? fail(refusals[refusal], "conflict") : succeed();
  }

  private async openRooms({ id: studyId }: Study, round?: number): Promise<string[]> {
    const where = { studyId, round, status: { not: "closed" } };
    return (await this.parts.db.room.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  /** Resolves to each room's refusal, if it had one. */
  private tell(
    roomIds: string[],
    command: StaffCommand,
    { by, id }: Order,
  ): Promise<(string | undefined)[]> {
    return Promise.all(
      roomIds.map(async (roomId) => {
        const receipt = await this.parts.rooms.submit(roomId, by, command, id);
        return receipt.ok ? undefined : receipt.refusal;
      }),
    );
  }
}
