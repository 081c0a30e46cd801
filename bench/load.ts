import { setTimeout as sleep } from "node:timers/promises";
import { max, quantile } from "simple-statistics";
import { io, type Socket } from "socket.io-client";
import { pick } from "@/core/basics/random";
import type { Receipt } from "@/core/contract/protocol";
import type { RoomEvent } from "@/core/room/events";
import { seeded } from "@/server/platform/random";
import { sample } from "@/server/simulation/sample";
import { takeSeat } from "../tests/support/visits";
import { type Invited, inParallel } from "./site";

export function opened(socket: Socket): Promise<Socket> {
  return new Promise((resolve, reject) => {
    socket
      .once("connect", () => resolve(socket))
      .once("connect_error", reject)
      .connect();
  });
}

export function dial(url: string, auth: object, cookie: string): Promise<Socket> {
  const options = { forceNew: true, reconnection: false, transports: ["websocket"] };
  return opened(io(url, { ...options, auth, extraHeaders: { cookie } }));
}

/** Rooms for a relay, which takes any name for one. */
export function unstoredRooms(count: number): Invited[] {
  return Array.from({ length: count }, (_, n) => ({ id: `room${n}`, invite: "" }));
}

export interface Outcome {
  sent: number;
  /** Posts that were refused, or missed by someone in their room. Its author's copy is a post's receipt. */
  lost: number;
  p99Ms: number;
  longestMs: number;
}

interface Sending {
  perSecond: number;
  /** How long it goes on, in seconds, or until what. */
  until: number | Promise<unknown>;
  chars?: number;
}

/** People in rooms, who post at a set rate however slowly the server answers. */
export class Load {
  readonly sockets: Socket[] = [];
  private readonly random = seeded("load");
  private readonly dueAt = new Map<string, number>();
  private delays: number[] = [];
  private count = 0;

  constructor(
    private readonly url: string,
    private readonly roomSize = 3,
    /** A baseline has no seats to take. */
    private readonly seated = true,
  ) {}

  async enter(rooms: Invited[]): Promise<this> {
    const places = rooms.flatMap((room) => Array<Invited>(this.roomSize).fill(room));
    await inParallel(places, 48, async ({ id, invite }) => {
      const cookie = this.seated ? await takeSeat(this.url, invite) : "";
      const socket = await dial(this.url, { room: id, as: "participant" }, cookie);
      socket.on("events", (_epoch, events: RoomEvent[]) => {
        for (const { commandId = "" } of events) {
          const due = this.dueAt.get(commandId);
          if (due) this.delays.push(performance.now() - due);
        }
      });
      this.sockets.push(socket);
    });
    return this;
  }

  /** A delay runs from when a post was due, so a stalled generator hides nothing. */
  async sendPosts({ perSecond, until, chars }: Sending): Promise<Outcome> {
    const { random, sockets } = this;
    const lines = sample.messages.map(({ text }) =>
      chars ? text.padEnd(chars, ` ${text}`) : text,
    );
    this.dueAt.clear();
    this.delays = [];
    let [sent, refused, due] = [0, 0, performance.now()];
    let end = typeof until === "number" ? due + until * 1000 : Infinity;
    if (typeof until !== "number")
      void Promise.allSettled([until]).then(() => {
        end = performance.now();
      });
    const onReceipt = ({ ok }: Receipt): void => {
      if (!ok) refused++;
    };
    while (due < end) {
      for (const now = performance.now(); due <= now && due < end; sent++) {
        const id = `p${++this.count}`;
        this.dueAt.set(id, due);
        // Taking turns in a shuffled order keeps everyone under the rate limit.
        const socket = sockets[(this.count * 7_919) % sockets.length];
        socket?.emit("command", id, { type: "post", text: pick(lines, random) }, onReceipt);
        due += (-Math.log(1 - random()) * 1000) / perSecond;
      }
      await sleep(1);
    }
    const expected = (): number => (sent - refused) * this.roomSize;
    const patience = performance.now() + 30_000;
    while (this.delays.length < expected() && performance.now() < patience) await sleep(20);
    const lost = Math.ceil((expected() - this.delays.length) / this.roomSize);
    return {
      sent,
      lost: lost + refused,
      p99Ms: quantile(this.delays, 0.99),
      longestMs: max(this.delays),
    };
  }

  /** The highest rate with nothing lost and p99 under 100 ms, to within 5%. A near miss gets a second try. */
  async capacity(guess: number, chars?: number): Promise<number> {
    const send = (perSecond: number): Promise<Outcome> =>
      this.sendPosts({ perSecond, until: 2, chars });
    const holds = async (perSecond: number): Promise<boolean> => {
      let outcome = await send(perSecond);
      if (outcome.p99Ms >= 100 && outcome.p99Ms < 300) outcome = await send(perSecond);
      return outcome.lost === 0 && outcome.p99Ms < 100;
    };
    // The server's code is compiled as it runs, so the first posts are not counted.
    await send(guess / 2);
    let [low, high, rate] = [0, Infinity, guess];
    // Steps away from the guess grow until one rate has held and one has not. The gap is then halved.
    for (let step = 1.1; high / low > 1.05 && rate > 50; step = Math.min(step ** 2, 1.5)) {
      if (await holds(rate)) low = rate;
      else high = rate;
      if (low === 0) rate = high / step;
      else rate = high === Infinity ? low * step : Math.sqrt(low * high);
    }
    return low;
  }

  close(): void {
    for (const socket of this.sockets.splice(0)) socket.close();
  }
}
