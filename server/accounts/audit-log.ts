import { type FlagSource, flagSources } from "@/core/contract/moderation";
import type { LogLine } from "@/core/contract/monitor";
import { byStaff } from "@/core/room/events";
import type { Db } from "@/server/platform/database/database";
import type { Flag, Prisma } from "@/server/platform/database/generated/client";
import { newId } from "@/server/platform/tokens";

/** Who did something, and to what. With neither a study nor a room, it was done to the server. */
export interface AuditSubject {
  accountId?: string;
  studyId?: string;
  roomId?: string;
  /** The name of the API token with which it was done. */
  token?: string;
}

const linesShown = 200;

const flagInWords = ({ seq, status }: Flag): string =>
  `flagged ${seq ? `the words of event ${seq}` : "a name"} (${status === "open" ? "not settled yet" : status})`;

/** What researchers have done, and what was flagged to them. What they do inside a room is read from the room's own log. */
export class AuditLog {
  constructor(private readonly db: Db) {}

  async add({ accountId, studyId, roomId, token }: AuditSubject, done: string): Promise<void> {
    const what = token ? `${done} (with the token "${token}")` : done;
    await this.db.act.createMany({ data: { id: newId(), accountId, studyId, roomId, what } });
  }

  ofStudy(studyId: string): Promise<LogLine[]> {
    return this.read({ studyId }, { studyId }, studyId);
  }

  ofDiscussion(roomId: string): Promise<LogLine[]> {
    return this.read({ roomId }, { id: roomId });
  }

  ofServer(): Promise<LogLine[]> {
    return this.read({ studyId: null, roomId: null });
  }

  /** The latest lines come first. */
  private async read(
    where: Prisma.ActWhereInput,
    rooms?: Prisma.RoomWhereInput,
    studyId = "",
  ): Promise<LogLine[]> {
    const { db } = this;
    const room = { select: { round: true, group: { select: { number: true } } } };
    const latest = { orderBy: { at: "desc" }, take: linesShown } as const;
    const acts = await db.act.findMany({ where, include: { room }, ...latest });
    const events = rooms
      ? await db.roomEvent.findMany({
          where: { room: rooms, by: { startsWith: byStaff("") } },
          select: { at: true, by: true, type: true, room },
          ...latest,
        })
      : [];
    const flags = rooms
      ? await db.flag.findMany({
          where: { OR: [{ room: rooms }, { identity: { study: { id: studyId } } }] },
          include: { room },
          ...latest,
        })
      : [];
    const accounts = await db.account.findMany({ select: { id: true, name: true } });
    const names = new Map(accounts.map(({ id, name }) => [byStaff(id), name]));
    const line = (
      at: number,
      by: string,
      what: string,
      place: (typeof acts)[number]["room"],
    ): LogLine => ({
      at,
      who: names.get(by) ?? "The command line",
      what: place?.group ? `Group ${place.group.number}, round ${place.round}: ${what}` : what,
    });
    const inWords = (type: string): string =>
      type === "attendance-changed" ? "removed a person" : type.replaceAll("-", " ");
    return [
      ...acts.map((act) => line(Number(act.at), byStaff(act.accountId ?? ""), act.what, act.room)),
      ...events.map((event) => line(event.at, event.by, inWords(event.type), event.room)),
      ...flags.map((flag) => ({
        ...line(Number(flag.at), "", flagInWords(flag), flag.room),
        who: flagSources[flag.source as FlagSource],
      })),
    ]
      .sort((a, b) => b.at - a.at)
      .slice(0, linesShown);
  }
}
