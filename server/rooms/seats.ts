import { parse } from "cookie";
import { deviceCookie, participantCookie } from "@/core/contract/cookies";
import type { Unseated } from "@/core/contract/protocol";
import type { Attendance } from "@/core/room/events";
import { personAt } from "@/core/room/state";
import type { Sessions } from "@/server/accounts/sessions";
import { lookUpTogether } from "@/server/platform/batches";
import type { Db } from "@/server/platform/database/database";
import { sha256 } from "@/server/platform/tokens";
import type { Room, Rooms } from "./rooms";

type Cookies = string | null | undefined;

/** A seat in an invited room follows from a secret that only its holder has. Nothing is stored. */
export function seatId(holder: string, roomId: string): string {
  return `s${sha256(`${holder} ${roomId}`).slice(0, 15)}`;
}

export const asHost = (accountId: string): string => `host ${accountId}`;
export const asDevice = (token: string): string => `device ${token}`;

export class Seats {
  constructor(
    private readonly db: Db,
    private readonly sessions: Sessions,
    private readonly rooms: Rooms,
  ) {}

  /** The seat in this room that a browser's cookies prove, unless its person has been removed. */
  async find(
    cookieHeader: Cookies,
    roomId: string,
  ): Promise<{ room: Room; seat: string } | undefined> {
    const search = async (room: Room | undefined) => {
      const seat = room && (await this.seatIn(cookieHeader, room));
      return room && seat ? { room, seat } : undefined;
    };
    // The seat may have been taken a moment ago, on another node.
    return (await search(this.rooms.cached(roomId))) ?? search(await this.rooms.refresh(roomId));
  }

  /** What to tell a browser for which `find` has just found no seat. */
  async whyUnseated(cookieHeader: Cookies, roomId: string): Promise<Unseated> {
    const room = this.rooms.cached(roomId);
    if (!room) return "deleted";
    const seat = await this.seatIn(cookieHeader, room, ["removed"]);
    if (!seat) return "denied";
    return personAt(room.state, seat)?.withdrawn ? "withdrawn" : "removed";
  }

  private async seatIn(
    cookieHeader: Cookies,
    room: Room,
    attending: (Attendance | undefined)[] = ["in", "left"],
  ): Promise<string | undefined> {
    const cookies = parse(cookieHeader ?? "");
    const held = (seat: string): boolean =>
      attending.includes(personAt(room.state, seat)?.attendance);
    const own = (holder: string): string | undefined => [seatId(holder, room.id)].find(held);

    const account =
      room.state.people.some(({ host }) => host) && (await this.sessions.accountOf(cookieHeader));
    const device = cookies[deviceCookie];
    const invited =
      (account ? own(asHost(account.id)) : undefined) ?? (device && own(asDevice(device)));
    if (invited) return invited;
    for (const { seat } of room.state.people) {
      if (held(seat) && (await this.isParticipant(cookieHeader, seat, "active"))) return seat;
    }
    return undefined;
  }

  /** In a study, a person's seat in every room is their participant id. */
  async isParticipant(
    cookieHeader: Cookies,
    participantId: string,
    status?: "active",
  ): Promise<boolean> {
    const token = parse(cookieHeader ?? "")[participantCookie(participantId)];
    if (!token) return false;
    const holder = await this.holderOf(sha256(token));
    return holder?.id === participantId && (!status || holder.status === status);
  }

  /** Finds a participant by the hash of their key. Nobody's key works while a restored study is closed. */
  private readonly holderOf = lookUpTogether(async (hashes) => {
    const rows = await this.db.$queryRaw<{ tokenHash: string; id: string; status: string }[]>`
      SELECT "tokenHash", participants.id, participants.status FROM participant_keys
      JOIN participants ON participants.id = "participantId" JOIN studies ON studies.id = "studyId"
      WHERE "tokenHash" = ANY(${hashes}) AND approved AND "unsureSince" IS NULL`;
    return new Map(rows.map((row) => [row.tokenHash, row]));
  });
}
