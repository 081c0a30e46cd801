import { setTimeout as sleep } from "node:timers/promises";
import { io } from "socket.io-client";
import { expect, onTestFinished } from "vitest";
import { Outbox } from "@/components/sync/outbox";
import { RoomClient } from "@/components/sync/room-client";
import { wire } from "@/components/sync/wire";
import { addAccount, openServices } from "./databases";
import { openRoom } from "./sockets";
import { takeSeat } from "./visits";

/** Makes rooms before any server runs, since only one process can open the embedded database. */
export async function prepareRooms(settings, count, form, draft) {
  const services = await openServices(settings);
  const owner = await addAccount(services);
  if (draft) await services.library.save(owner.id, draft);
  const rooms = [];
  for (let n = 0; n < count; n++)
    rooms.push(await openRoom(services, owner, { expected: 3, ...form }));
  await services.close();
  return rooms;
}

/** The browser's own room client on a real socket, which keeps reconnecting. */
async function person(url, room) {
  const socket = io(url, {
    auth: { room: room.id, as: "participant" },
    extraHeaders: { cookie: await takeSeat(url, room.invite) },
    transports: ["websocket"],
    forceNew: true,
    reconnectionDelay: 100,
    reconnectionDelayMax: 300,
  });
  const client = new RoomClient(await socket.emitWithAck("sync", { epoch: 0, seq: 0 }), 100);
  client.attach(wire(socket, client), new Outbox(""));
  const retry = setInterval(() => socket.active || socket.connect(), 200);
  socket.on("connect", () => client.linked("online"));
  socket.on("disconnect", () => client.linked("offline"));
  client.linked("online");
  onTestFinished(() => {
    clearInterval(retry);
    socket.close();
  });
  const said = [];
  const say = (text) => {
    said.push(text);
    client.send({ type: "post", text });
  };
  return { client, socket, said, say, roomId: room.id, state: () => client.snapshot.room };
}

/** Three people in each room, spread over the servers in turn. */
export async function crowd(urls, rooms) {
  const people = [];
  for (const room of rooms) {
    for (let n = 0; n < 3; n++) people.push(await person(urls[people.length % urls.length], room));
  }
  return people;
}

/** Everyone posts at nearly the rate limit, and sometimes asks the facilitator. Returns its stop. */
export function chatter(people) {
  let going = true;
  const talking = people.map(async ({ client, say, said }, who) => {
    while (going) {
      const ask = said.length % 12 === 5 ? "Facilitator, how long do we have? " : "";
      if (client.snapshot.outbox.length < 2) say(`${ask}Person ${who}, post ${said.length}`);
      await sleep(210 + who);
    }
  });
  return () => {
    going = false;
    return Promise.all(talking);
  };
}

export async function progress(people, posts = 3) {
  const before = people.map(({ state }) => state().posts.length);
  await expect
    .poll(() => people.every(({ state }, n) => state().posts.length >= before[n] + posts), {
      interval: 20,
    })
    .toBe(true);
}

/** No post is lost or doubled, every copy equals the stored log, and no turn has posted twice. */
export async function expectNothingLost(people) {
  await expect.poll(() => people.flatMap(({ client }) => client.snapshot.outbox)).toEqual([]);
  const lines = (posts) => posts.map(({ seq, text }) => `${seq} ${text}`);
  for (const { socket, state, said } of people) {
    await expect
      .poll(async () => {
        const { events } = await socket.timeout(2_000).emitWithAck("sync", { epoch: 0, seq: 0 });
        const stored = lines(events.filter(({ type }) => type === "posted"));
        return stored.join() === lines(state().posts).join();
      })
      .toBe(true);
    const { posts } = state();
    expect(posts.map(({ text }) => text).filter((text) => said.includes(text))).toEqual(said);
    const turns = posts.filter(({ voice }) => voice).map(({ replyTo, text }) => replyTo ?? text);
    expect(turns).toEqual([...new Set(turns)]);
  }
}
