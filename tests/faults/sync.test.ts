import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Outbox } from "@/components/sync/outbox";
import { RoomClient } from "@/components/sync/room-client";
import { pick } from "@/core/basics/random";
import { byClock } from "@/core/room/events";
import { replayLog } from "@/core/room/reduce";
import { view } from "@/core/room/view";
import { systemClock } from "@/server/platform/clock";
import { seeded } from "@/server/platform/random";
import { catchUp } from "@/server/rooms/reader";
import { Rooms } from "@/server/rooms/rooms";
import { beginning } from "@/server/rooms/store";
import { MemoryStore } from "@/server/simulation/memory-store";
import { startRoom } from "../support/story";

let created = null;
beforeAll(async () => {
  [created] = await (await startRoom({ facilitator: "none" })).events();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
});
afterAll(() => vi.useRealTimers());

/** A log whose past can be erased, as a withdrawal does: a text goes, and the epoch changes. */
class ErasableStore extends MemoryStore {
  epoch = 1;

  erase(seq) {
    this.events[seq - 1] = { ...this.events[seq - 1], text: undefined };
    this.epoch++;
  }

  async read(roomId, { epoch, seq }) {
    const { epoch: current } = this;
    return {
      ...(await super.read(roomId, { epoch: 1, seq: epoch === current ? seq : 0 })),
      epoch: current,
    };
  }

  async append(append) {
    return append.expected.epoch === this.epoch && super.append(append);
  }
}

function shelf() {
  const kept = new Map();
  return {
    get length() {
      return kept.size;
    },
    key: (index) => [...kept.keys()][index],
    getItem: (key) => kept.get(key),
    setItem: (key, value) => kept.set(key, value),
    removeItem: (key) => kept.delete(key),
  };
}

test.each(Array.from({ length: 40 }, (_, seed) => seed))(
  "with messages lost, doubled and delayed, tabs reloaded and posts erased, all copies converge (seed %i)",
  async (seed) => {
    const random = seeded("sync", seed);
    const clock = { ...systemClock, now: () => Date.now() };
    const store = new ErasableStore(created.setup, "none", clock.now());
    const nodes = [new Rooms(store, clock), new Rooms(store, clock)];
    let trouble = 0.15;

    /** Delivers late, and may do so twice or not at all. */
    const carry = (deliver) => {
      const copies = random() < trouble ? 0 : random() < trouble ? 2 : 1;
      for (let n = 0; n < copies; n++) setTimeout(deliver, random() * 300);
    };
    const request = (serve) =>
      new Promise((resolve, reject) => {
        setTimeout(reject, 1_000);
        carry(() => serve(pick(nodes, random)).then((reply) => carry(() => resolve(reply))));
      });
    const open = async (person) => {
      person.client?.linked("offline");
      const client = new RoomClient(await catchUp(nodes[0], "room", beginning, "participant"));
      const wire = {
        sync: (from) => request((node) => catchUp(node, "room", from, "participant")),
        command: (id, command) => request((node) => node.submit("room", person.seat, command, id)),
      };
      client.attach(wire, new Outbox("", person.shelf));
      client.linked("online");
      person.client = client;
    };

    const people = ["a", "b", "c"].map((seat) => ({ seat, shelf: shelf(), said: [] }));
    for (const { seat } of people)
      await nodes[0].submit("room", byClock, { type: "join", seat, names: [seat] });
    for (const person of people) await open(person);
    for (const node of nodes) {
      node.onChange(({ room, events }) => {
        const seen = events.map((event) => view(event, "participant", room.state));
        for (const person of people) carry(() => person.client.received(room.epoch, seen));
      });
    }

    const erased = new Set();
    const eraseOne = () => {
      const post = pick(
        store.events.filter(({ text }) => text),
        random,
      );
      if (!post) return;
      erased.add(post.text);
      store.erase(post.seq);
    };

    for (let step = 0; step < 120; step++) {
      const person = pick(people, random);
      const roll = random();
      if (roll < 0.6) {
        person.said.push(`Post ${step}`);
        person.client.send({ type: "post", text: `Post ${step}` });
      } else if (roll < 0.7) {
        const post = pick(person.client.snapshot.room.posts, random)?.seq;
        if (post) person.client.send({ type: "react", post, emoji: "👍", on: random() < 0.7 });
      } else if (roll < 0.75) await open(person);
      else if (roll < 0.79) eraseOne();
      else person.client.linked(roll < 0.85 ? "offline" : "online");
      await vi.advanceTimersByTimeAsync(random() * 400);
    }
    eraseOne();
    expect(store.epoch).toBeGreaterThan(1);
    trouble = 0;
    for (const wait of [60_000, 5_000]) {
      for (const node of nodes) await node.refresh("room");
      for (const { client } of people) client.linked("online");
      await vi.advanceTimersByTimeAsync(wait);
    }

    const truth = replayLog((await catchUp(nodes[0], "room", beginning, "participant")).events);
    for (const { seat, said, client } of people) {
      expect(truth.posts.filter(({ by }) => by === seat).map(({ text }) => text)).toEqual(
        said.map((text) => (erased.has(text) ? undefined : text)),
      );
      expect(client.snapshot).toMatchObject({ room: truth, outbox: [] });
    }
  },
);
