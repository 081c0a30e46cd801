import { parse } from "cookie";
import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, succeed } from "@/core/basics/outcome";
import { deviceCookie } from "@/core/contract/cookies";
import { personAt } from "@/core/room/state";
import { namesShown } from "@/server/discussions/joining";
import { wordingIn } from "@/server/platform/language";
import { newToken } from "@/server/platform/tokens";
import { seatInRoom } from "@/server/privacy/withdrawals";
import { catchUp } from "@/server/rooms/reader";
import { beginning } from "@/server/rooms/store";
import { action } from "./action";
import { ofDiscussion, urlPart } from "./inputs";
import { anyone, noAccess, seated } from "./permissions";

// What someone who was invited to a discussion can do outside its socket.

const unknownInvite = fail("There is no such invitation.", "not-found");

export const readInvite = action({
  input: z.object({ code: urlPart }),
  permission: anyone,
  async run({ discussions, seats }, { code }, { cookies }) {
    const room = await discussions.byInvite(code);
    if (!room) return unknownInvite;
    const { setup, closed, people, locked } = room.state;
    // Someone who was removed is told so on the room's own page.
    const known =
      cookies &&
      ((await seats.find(cookies, room.id)) ||
        (await seats.whyUnseated(cookies, room.id)) !== "denied");
    return succeed({
      seatedIn: known ? room.id : undefined,
      question: setup.question,
      durationSec: setup.durationSec,
      usesModel: setup.usesModel,
      asksName: Boolean(setup.ownNames),
      over: Boolean(closed),
      locked: Boolean(locked),
      full: people.length >= limits.roomPeople,
      spareToken: newToken(),
      ...wordingIn(setup.language),
    });
  },
  audit: "only-reads",
});

/** The value's `device` is for the browser's cookie, and its `roomId` is absent if a `refusal` says why they got no seat. */
export const takeSeat = action({
  input: z.object({
    code: urlPart,
    spareToken: z
      .string()
      .regex(/^\w{32}$/)
      .catch(newToken),
    name: z.string().optional(),
  }),
  permission: anyone,
  async run({ discussions }, { code, spareToken, name }, { cookies }) {
    const room = await discussions.byInvite(code);
    if (!room) return unknownInvite;
    const device = parse(cookies ?? "")[deviceCookie] ?? spareToken;
    const receipt = await discussions.join(room, { device, name });
    const hasSeat = receipt.ok || receipt.refusal === "removed";
    const refusal = hasSeat ? undefined : receipt.refusal;
    return succeed({ device, roomId: hasSeat ? room.id : undefined, refusal });
  },
  audit: "not-research",
});

export const readOwnRoom = action({
  input: ofDiscussion,
  permission: seated,
  async run({ db, rooms, discussions }, _, { room, seat }) {
    const { id, state } = room;
    const initial = await catchUp(rooms, id, beginning, "participant");
    if (!initial) return noAccess;
    return succeed({
      seat,
      initial,
      task: await discussions.taskOf(room, seat),
      names: await namesShown(db, room),
      host: personAt(state, seat)?.host,
      ...wordingIn(state.setup.language),
    });
  },
  audit: "only-reads",
});

export const withdrawFromDiscussion = action({
  input: ofDiscussion,
  permission: seated,
  async run({ withdrawals }, _, { room, seat }) {
    if (room.inStudy) return fail("To withdraw from a study, open Help.", "conflict");
    await withdrawals.withdraw(seatInRoom(room.id, seat));
    return succeed();
  },
  audit: "not-research",
});
