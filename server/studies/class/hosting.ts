import { byKey } from "@/core/basics/collections";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { StaffCommand } from "@/core/room/commands";
import type { Actor } from "@/core/room/events";
import type { Refusal } from "@/core/room/refusal";
import { present } from "@/core/room/state";
import type { HostRefusal } from "@/core/study/lifecycle/host";
import type { HostAct } from "@/core/study/lifecycle/state";
import { newId } from "@/server/platform/tokens";
import type { Lifecycle } from "@/server/studies/lifecycle/lifecycle";
import { everIn } from "@/server/studies/lifecycle/membership";
import type { Study, StudyParts } from "@/server/studies/study";

const refusals: Record<HostRefusal, string> = {
  "class-over": "This class has ended.",
  "not-next": "That is not the next question, or some rooms are still on this one. End it first.",
  "nobody-here": "Nobody is here yet. Show the QR code, and start once people have joined.",
  "not-movable": "This person has left the class, or has not got as far as the lobby.",
  "room-over": "That group has finished this question. Choose one that is still talking.",
};

const noRooms = fail("No room is open just now.", "conflict");

/** The stages to which a host can bring every room, and the command for each. */
export const advances = {
  discussing: { type: "start" },
  choosing: { type: "converge" },
  ended: { type: "end" },
} as const satisfies Record<string, StaffCommand>;

/** An announcement that someone has not put away stays on their screen for this long at most. */
const announcementMs = 5 * 60_000;

/** How one group's room answered an order. */
interface Answer {
  roomId: string;
  group: number;
  refusal?: Refusal;
}

const roomRefusals: Partial<Record<Refusal, string>> = {
  "not-started": "its clock has not started",
  "over-time": `a discussion can last ${limits.roomMinutes} minutes at most`,
};

/** An order succeeds only if every open room has carried it out. One that closed meanwhile is no longer open. */
function outcomeOf(answers: Answer[]): Outcome {
  const open = answers.filter(({ refusal }) => refusal !== "closed");
  if (open.length === 0) return noRooms;
  const refused = open.filter(({ refusal }) => refusal);
  if (refused.length === 0) return succeed();
  const lines = [...byKey(refused, ({ refusal }) => refusal as Refusal)].map(([why, rooms]) => {
    const groups = rooms.map(({ group }) => `Group ${group}`).join(", ");
    return `Not done in ${groups}: ${roomRefusals[why] ?? "its room refused"}.`;
  });
  if (refused.length < open.length) lines.push("It was done in every other group.");
  return fail(lines.join(" "), "conflict");
}

/** What the host of a class does to all of it at once. */
export class Hosting {
  constructor(
    private readonly parts: StudyParts,
    private readonly lifecycle: Lifecycle,
  ) {}

  async start(study: Study, question: number): Promise<Outcome> {
    const started = await this.act(study, { type: "question-started", question });
    if (started.ok) await this.takeDownAnnouncements(study);
    return started;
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

  /** The host names the question and the stage, so a second click takes no room further. */
  async advance(
    study: Study,
    question: number,
    to: keyof typeof advances,
    by: Actor,
  ): Promise<Outcome> {
    const answers = await this.tell(study, advances[to], by, question);
    // No room can refuse to end, and with none open there is nothing left to do.
    return to === "ended" ? succeed() : outcomeOf(answers);
  }

  async extend(study: Study, minutes: number, by: Actor): Promise<Outcome> {
    return outcomeOf(
      await this.tell(study, { type: "extend", seconds: Math.round(minutes * 60) }, by),
    );
  }

  /** Posts an announcement in every open room, and sends it as a message to everyone who is in none. */
  async announce(study: Study, text: string, by: Actor): Promise<Outcome> {
    const { db, rooms, notify } = this.parts;
    const answers = await this.tell(study, { type: "announce", text }, by);
    const told = answers.flatMap(({ roomId, refusal }) => {
      const room = rooms.cached(roomId);
      return room && !refusal ? present(room.state).map(({ seat }) => seat) : [];
    });
    const others = await db.participant.findMany({
      where: { studyId: study.id, status: "active", id: { notIn: told } },
      select: { id: true },
    });
    if (told.length + others.length === 0) return fail("Nobody is here to read it.", "conflict");
    await this.takeDownAnnouncements(study);
    const now = rooms.clock.now();
    const message = {
      text,
      byResearcher: true,
      at: new Date(now),
      lapsesAt: new Date(now + announcementMs),
    };
    await db.call.createMany({
      data: others.map(({ id }) => ({ id: newId(), participantId: id, ...message })),
    });
    notify(others.map(({ id }) => id));
    return succeed();
  }

  private async takeDownAnnouncements({ id: studyId }: Study): Promise<void> {
    const { db, notify } = this.parts;
    const shown = await db.call.updateManyAndReturn({
      where: { participant: { studyId }, open: true, lapsesAt: { not: null } },
      data: { open: false },
      select: { participantId: true },
    });
    notify(shown.map(({ participantId }) => participantId));
  }

  private async act(study: Study, act: HostAct): Promise<Outcome> {
    const refusal = await this.lifecycle.host(study, act);
    return refusal ? fail(refusals[refusal], "conflict") : succeed();
  }

  /** Gives a command to every open room, or to those of one question. */
  private async tell(
    { id: studyId }: Study,
    command: StaffCommand,
    by: Actor,
    round?: number,
  ): Promise<Answer[]> {
    const { db, rooms } = this.parts;
    const open = await db.room.findMany({
      where: { studyId, round, status: { not: "closed" } },
      select: { id: true, group: { select: { number: true } } },
      orderBy: { group: { number: "asc" } },
    });
    return Promise.all(
      open.map(async ({ id, group }) => {
        const receipt = await rooms.submit(id, by, command);
        return {
          roomId: id,
          group: group?.number ?? 0,
          refusal: receipt.ok ? undefined : receipt.refusal,
        };
      }),
    );
  }
}
