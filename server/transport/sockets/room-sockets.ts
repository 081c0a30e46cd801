import type { Server, Socket } from "socket.io";
import { z } from "zod";
import { limits } from "@/core/basics/limits";
import type { Receipt, RoomTicket, ToBrowser, ToServer, Unseated } from "@/core/contract/protocol";
import type { StaffCommand } from "@/core/room/commands";
import { seatCommand, staffCommand } from "@/core/room/commands";
import type { Actor } from "@/core/room/events";
import { personAt } from "@/core/room/state";
import { type Viewer, view } from "@/core/room/view";
import type { Perform } from "@/server/actions";
import type { Caller } from "@/server/actions/action";
import type { Services } from "@/server/actions/services";
import { logFault } from "@/server/platform/log";
import { metrics } from "@/server/platform/metrics";
import { catchUp } from "@/server/rooms/reader";
import type { Change, Room } from "@/server/rooms/rooms";
import { admit, limitFrames } from "./guards";

/** Who is behind a socket. */
interface Connected {
  roomId: string;
  viewer: Viewer;
  actor: Actor;
  /** Whether it rests on a sign-in, which can be revoked. */
  signedIn: boolean;
  typedAt: number;
}

type RoomSocket = Socket<ToServer, ToBrowser, object, Connected>;

const ticketSchema: z.ZodType<RoomTicket> = z.object({
  room: z.string().regex(/^\w{1,40}$/),
  as: z.enum(["participant", "staff"]),
});
const position = z.object({ epoch: z.int32(), seq: z.int32() });
const commandId = /^[\w-]{1,64}$/;

const channel = (roomId: string, viewer: Viewer): string => `${viewer} ${roomId}`;

function callerOf({ handshake: { headers } }: Socket): Caller {
  return { cookies: headers.cookie, origin: headers.origin ?? "" };
}

/** Connects browsers to rooms: who may listen, what they send, and what each is shown. */
export class RoomSockets {
  constructor(
    private readonly io: Server,
    private readonly services: Services,
    private readonly perform: Perform,
  ) {
    const { rooms, presence, peers } = services;
    io.use(admit((socket) => this.identify(socket)));
    io.on("connection", (socket) => this.serve(socket));
    rooms.onChange((change) => this.deliver(change));
    rooms.onDeleted((roomId) => this.everyone(roomId).disconnectSockets());
    presence.onChange = (roomId) => this.everyone(roomId).emit("presence", presence.here(roomId));
    peers.on("typing", (roomId, seat) => this.everyone(roomId).emit("typing", seat));
    peers.on("revoked", (seat) => this.recheck(seat));
  }

  hasSockets(roomId: string): boolean {
    return this.hasViewers(roomId, "participant") || this.hasViewers(roomId, "staff");
  }

  /** Ends the sockets of anyone whose sign-in or access has ended. */
  recheck(seat?: string): void {
    for (const socket of this.io.sockets.sockets.values() as Iterable<RoomSocket>) {
      if (seat ? socket.data.actor !== seat : !socket.data.signedIn) continue;
      this.identify(socket).then((now) => {
        if (typeof now !== "object" || now.actor !== socket.data.actor) socket.disconnect();
      }, logFault("A socket could not be checked"));
    }
  }

  private hasViewers(roomId: string, viewer: Viewer): boolean {
    return this.io.sockets.adapter.rooms.has(channel(roomId, viewer));
  }

  private everyone(roomId: string): ReturnType<Server["to"]> {
    return this.io.local.to([channel(roomId, "participant"), channel(roomId, "staff")]);
  }

  private async identify(socket: Socket): Promise<Connected | Unseated | undefined> {
    const { handshake } = socket;
    const { seats, rooms } = this.services;
    const ticket = ticketSchema.safeParse(handshake.auth).data;
    const { cookie } = handshake.headers;
    if (!ticket || !cookie) return undefined;
    rooms.touch(ticket.room);
    const base = { roomId: ticket.room, viewer: ticket.as, typedAt: 0 };
    if (ticket.as === "staff") {
      const watching = await this.perform(
        "watchDiscussion",
        { discussion: ticket.room },
        callerOf(socket),
      );
      return watching.ok ? { ...base, actor: watching.value, signedIn: true } : undefined;
    }
    const found = await seats.find(cookie, ticket.room);
    if (!found) return seats.whyUnseated(cookie, ticket.room);
    const signedIn = personAt(found.room.state, found.seat)?.host ?? false;
    return { actor: found.seat, signedIn, ...base };
  }

  private serve(socket: RoomSocket): void {
    const { rooms, presence, peers, attendance } = this.services;
    const { roomId, viewer, actor } = socket.data;
    const state = rooms.cached(roomId)?.state;
    // After a very slow handshake the room may have been released. The browser then connects again.
    if (!state) return void socket.conn.close();
    const attending = personAt(state, actor)?.attendance;
    // The removal may have come between the handshake and now.
    if (attending === "removed") return void socket.disconnect();
    limitFrames(socket);
    void socket.join(channel(roomId, viewer));

    socket.on("sync", (from, reply) => {
      const start = position.safeParse(from).data;
      if (typeof reply !== "function") return;
      if (!start) return reply(null);
      catchUp(rooms, roomId, start, viewer).then(
        (result) => reply(result ?? null),
        () => reply(null),
      );
    });
    socket.on("command", async (id, command, reply) => {
      if (typeof reply !== "function") return;
      const before = rooms.cached(roomId)?.state.seq ?? Infinity;
      const receipt = await this.command(socket, id, command);
      // A post that was stored meanwhile has been delivered to this socket, as its receipt.
      const isDelivered = receipt.ok && command.type === "post" && receipt.seq > before;
      if (!isDelivered) reply(receipt);
    });
    if (viewer === "staff") return void socket.emit("presence", presence.here(roomId));

    socket.on("offer", (reply) => {
      const offers = rooms.cached(roomId)?.state.offers;
      if (typeof reply === "function")
        reply(offers?.findLast(({ seat }) => seat === actor) ?? null);
    });
    socket.on("typing", () => {
      const now = performance.now();
      if (now - socket.data.typedAt < 1_000) return;
      socket.data.typedAt = now;
      peers.tellAll("typing", roomId, actor);
    });
    socket.on("disconnect", () => presence.leave(roomId, actor));
    presence.enter(roomId, actor);
    if (attending === "left") attendance.mark(roomId, actor, "in");
  }

  private async command(socket: RoomSocket, id: unknown, input: unknown): Promise<Receipt> {
    const who = socket.data;
    const began = performance.now();
    const { data: command } = (who.viewer === "staff" ? staffCommand : seatCommand).safeParse(
      input,
    );
    if (!command || typeof id !== "string" || !commandId.test(id))
      return { ok: false, refusal: "invalid" };
    // No text that long can be stored, so it is not kept waiting in a room's queue.
    if ("text" in command && (command.text?.length ?? 0) > 2 * limits.postChars) {
      return { ok: false, refusal: "too-long" };
    }
    try {
      const receipt = await (who.viewer === "staff"
        ? this.commandAsStaff(socket, id, command as StaffCommand)
        : this.services.rooms.submit(who.roomId, who.actor, command, id));
      metrics.delivery.observe((performance.now() - began) / 1000);
      return receipt;
    } catch (error) {
      logFault("A command could not be stored")(error);
      return { ok: false, refusal: "unavailable" };
    }
  }

  private async commandAsStaff(
    socket: RoomSocket,
    commandId: string,
    command: StaffCommand,
  ): Promise<Receipt> {
    const input = { discussion: socket.data.roomId, command, commandId };
    const outcome = await this.perform("commandDiscussion", input, callerOf(socket));
    return outcome.ok ? outcome.value : { ok: false, refusal: "not-allowed" };
  }

  private deliver({ room, events, source }: Change): void {
    if (events.length === 0 || source === "loaded") return;
    if (events.some(({ type }) => type === "attendance-changed")) this.dropRemoved(room);
    for (const viewer of ["participant", "staff"] as const) {
      if (!this.hasViewers(room.id, viewer)) continue;
      const seen = events.map((event) => view(event, viewer, room.state));
      this.io.local.to(channel(room.id, viewer)).emit("events", room.epoch, seen);
    }
  }

  private dropRemoved({ id, state }: Room): void {
    const { adapter, sockets } = this.io.sockets;
    for (const socketId of adapter.rooms.get(channel(id, "participant")) ?? []) {
      const socket = sockets.get(socketId) as RoomSocket | undefined;
      if (socket && personAt(state, socket.data.actor)?.attendance === "removed")
        socket.disconnect();
    }
  }
}
