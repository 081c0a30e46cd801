import { limits } from "@/core/basics/limits";
import type { SeatCommand } from "@/core/room/commands";
import type { Refusal } from "@/core/room/refusal";
import { personAt } from "@/core/room/state";
import { languageOf } from "@/server/platform/language";
import { seatInRoom } from "@/server/privacy/withdrawals";
import type { Room } from "@/server/rooms/rooms";
import { asDevice, seatId } from "@/server/rooms/seats";
import type { Workspace } from "./workspace";

/** "left-out" is for someone who has opted out or withdrawn. */
type Unseated = Refusal | "left-out";
type Acted = { seq: number; refusal?: undefined } | { refusal: Unseated };

export const seatOf = ({ services }: Workspace, roomId: string, user: string): string =>
  seatId(asDevice(services.slackApp.deviceOf(user)), roomId);

export function refusalInWords({ state }: Room, refusal: Unseated): string {
  const { postChars: post, optionChars: option, reasonChars: reason } = limits;
  const key = refusal === "left-out" ? "slack.left" : `refusal.${refusal}`;
  return languageOf(state.setup.language).ui(key, { post, option, reason });
}

/** Seats someone under their Slack name or, if the room cannot take that, a pseudonym. Resolves to why not, if not. */
export async function seat(
  slack: Workspace,
  room: Room,
  user: string,
): Promise<Unseated | undefined> {
  const { db, discussions, slackApp } = slack.services;
  const own = seatOf(slack, room.id, user);
  if (await db.withdrawal.count({ where: { participantId: seatInRoom(room.id, own) } }))
    return "left-out";
  const person = personAt(room.state, own);
  if (person) return person.attendance === "removed" ? "removed" : undefined;
  if (room.state.closed) return "closed";
  const { user: found } = await slack.call((web) => web.users.info({ user }));
  if (found?.is_bot) return "left-out";
  const names = [found?.profile?.display_name, found?.profile?.real_name, found?.name];
  for (const name of [...names.filter(Boolean), undefined]) {
    const joined = await discussions.join(room, { device: slackApp.deviceOf(user), name });
    if (joined.ok) return undefined;
    if (!joined.refusal.startsWith("name-")) return joined.refusal as Refusal;
  }
  return "room-full";
}

/** Gives a command for someone, seating them first. A repeat of `commandId` gets the first result. */
export async function act(
  slack: Workspace,
  room: Room,
  user: string,
  command: SeatCommand,
  commandId?: string,
): Promise<Acted> {
  const refusal = await seat(slack, room, user);
  if (refusal) return { refusal };
  for (;;) {
    const receipt = await slack.services.rooms.submit(
      room.id,
      seatOf(slack, room.id, user),
      command,
      commandId,
    );
    if (receipt.ok) return { seq: receipt.seq };
    if (receipt.refusal !== "too-fast") return { refusal: receipt.refusal };
    // Catching up brings a person's posts faster than anyone types them.
    await slack.wait(1_000);
  }
}
