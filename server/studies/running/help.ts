import { byKey } from "@/core/basics/collections";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import type { Conversation } from "@/core/contract/monitor";
import type { HelpMessage } from "@/core/contract/screens";
import { postAt } from "@/core/room/state";
import { lookUpTogether } from "@/server/platform/batches";
import type { Call } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";
import type { Room } from "@/server/rooms/rooms";
import type { StudyParts } from "@/server/studies/study";
import { labelFields, personLabel } from "./person-label";

const messageOf = ({ id, byResearcher, text, open, postSeq, roomId }: Call): HelpMessage => ({
  id,
  byResearcher,
  open,
  text: text ?? "",
  postSeq: postSeq ?? undefined,
  roomId: roomId ?? undefined,
});
const oldestFirst = [{ at: "asc" as const }, { byResearcher: "asc" as const }];
const conversationsShown = 100;

/** Each participant's private conversation with the researchers. It is open at every step, and after a withdrawal. */
export class HelpDesk {
  private readonly callsOf = lookUpTogether(async (ids) => {
    const where = { participantId: { in: ids } };
    const calls = await this.parts.db.call.findMany({ where, orderBy: oldestFirst });
    return byKey(calls, ({ participantId }) => participantId);
  });

  constructor(private readonly parts: StudyParts) {}

  /** A call for help or, with a post's number, a report of that post. A refusal is a key under `study.help`. */
  async call(
    participantId: string,
    text: string,
    room?: Room,
    postSeq?: number,
  ): Promise<"tooMany" | undefined> {
    const { db, rooms } = this.parts;
    const now = rooms.clock.now();
    const recent = {
      participantId,
      byResearcher: false,
      at: { gt: new Date(now - limits.callWindowMs) },
    };
    if ((await db.call.count({ where: recent })) >= limits.callsPerWindow) return "tooMany";
    const about = { roomId: room?.id, postSeq: room && postAt(room.state, postSeq)?.seq };
    await db.call.createMany({
      data: { id: newId(), participantId, text, at: new Date(now), ...about },
    });
    return undefined;
  }

  /** Their calls stay open, so that the conversation stays in view until a researcher closes it. */
  async reply(studyId: string, participantId: string, text: string): Promise<Outcome> {
    const { db, rooms, notify } = this.parts;
    // Someone who has withdrawn is written to only if they have asked something since.
    const reachable = [{ status: { not: "withdrawn" } }, { calls: { some: {} } }];
    const where = { id: participantId, studyId, OR: reachable };
    if ((await db.participant.count({ where })) === 0)
      return fail("This person is not in the study, or has withdrawn.", "not-found");
    await db.call.createMany({
      data: {
        id: newId(),
        participantId,
        text,
        byResearcher: true,
        at: new Date(rooms.clock.now()),
      },
    });
    notify([participantId]);
    return succeed();
  }

  /** Closes someone's calls up to the one that the researcher has seen, and leaves any newer one open. */
  async close(studyId: string, callId: string): Promise<void> {
    const { call } = this.parts.db;
    const last = await call.findFirst({ where: { id: callId, participant: { studyId } } });
    if (!last) return;
    const where = { participantId: last.participantId, byResearcher: false, at: { lte: last.at } };
    await call.updateMany({ where, data: { open: false } });
  }

  async markRead(participantId: string): Promise<void> {
    await this.parts.db.call.updateMany({
      where: { participantId, byResearcher: true },
      data: { open: false },
    });
  }

  async messages(participantId: string): Promise<HelpMessage[]> {
    const now = this.parts.rooms.clock.now();
    return ((await this.callsOf(participantId)) ?? []).map((call) => ({
      ...messageOf(call),
      open: call.open && now < Number(call.lapsesAt ?? Infinity),
    }));
  }

  /** The conversations with an open call, in a study or among the group of one of its rooms. */
  async waiting(
    among: { studyId: string } | { roomId: string },
    identify: boolean,
  ): Promise<Conversation[]> {
    const whose = "studyId" in among ? among : { group: { rooms: { some: { id: among.roomId } } } };
    const people = await this.parts.db.participant.findMany({
      where: { ...whose, calls: { some: { open: true, byResearcher: false } } },
      include: { ...labelFields, calls: { orderBy: oldestFirst } },
      orderBy: { arrivedAt: "asc" },
      take: conversationsShown,
    });
    return people.map((person) => ({
      person: personLabel(person, identify),
      messages: person.calls.map(messageOf),
    }));
  }
}
