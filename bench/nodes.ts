import { setTimeout as sleep } from "node:timers/promises";
import { median } from "simple-statistics";
import type { Socket } from "socket.io-client";
import { deviceCookie, participantCookie } from "@/core/contract/cookies";
import type { Services } from "@/server/actions/services";
import { discussionForm } from "@/server/discussions/discussions";
import { orStop } from "@/server/platform/fault";
import { newToken } from "@/server/platform/tokens";
import type { Room } from "@/server/rooms/rooms";
import { sample } from "@/server/simulation/sample";
import type { Study } from "@/server/studies/study";
import { type Server, type Settings, startServer } from "../tests/support/server";
import { dial } from "./load";
import { type Run, times } from "./run";
import { inParallel, memoryOf, probed, startModel, withServices } from "./site";

/** Someone with a seat in a running room. In a study they have a second socket, for its pages. */
interface Seated {
  room: string;
  cookie: string;
  participant?: string;
}

type Scene = (services: Services, ownerId: string, rooms: number) => Promise<Seated[]>;

const question = "What shall we do?";
const postsInARoom = 60;
/** Long enough for nodes to hear from each other, and to let go of what they loaded at the start. */
const settleMs = 7_000;

const singleDiscussions: Scene = async ({ discussions, rooms }, id, count) => {
  const form = discussionForm.parse({ question, minutes: 20 });
  const seated: Seated[] = [];
  await inParallel(Array(count).fill(form), 8, async () => {
    const room = (await rooms.open(orStop(await discussions.create({ id }, form)))) as Room;
    for (const device of [newToken(), newToken(), newToken()]) {
      await discussions.join(room, { device });
      seated.push({ room: room.id, cookie: `${deviceCookie}=${device}` });
    }
  });
  return seated;
};

const oneStudy: Scene = async ({ studies, conductor, presence, db }, ownerId, count) => {
  const text = JSON.stringify({
    title: "Nodes",
    consent: "Do you agree?",
    topics: [question],
    conditions: [
      { name: "one", facilitator: "six-hats", minutes: 20, settings: { goRounds: false } },
    ],
    dropout: { graceSec: 3_600 },
    recruit: { source: "open", places: 3 * count },
  });
  const id = orStop(await studies.create(ownerId, { text }));
  orStop(await studies.launch((await studies.find(id)) as Study));
  const study = (await studies.find(id)) as Study;
  const people: { participantId: string; token?: string }[] = [];
  // People come in waves, so that each wave confirms before its check runs out.
  while (people.length < 3 * count) {
    const size = Math.min(150, 3 * count - people.length);
    const wave = await inParallel(Array(size).fill(0), 4, async () => {
      const admitted = await conductor.enrolment.arrive(study, {});
      if (typeof admitted === "string") throw new Error(`Turned away: ${admitted}`);
      presence.enter(admitted.participantId, admitted.participantId);
      orStop(await conductor.journey.submit(admitted.participantId, 0, true));
      return admitted;
    });
    await conductor.tick(study);
    await inParallel(wave, 4, ({ participantId }) => conductor.journey.confirm(participantId));
    await conductor.tick(study);
    people.push(...wave);
  }
  await conductor.tick(study);
  const joins = await db.roomEvent.findMany({ where: { type: "joined" } });
  const roomOf = new Map(
    joins.map(({ data, roomId }) => [(data as { seat: string }).seat, roomId]),
  );
  return people.map(({ participantId, token }) => ({
    room: roomOf.get(participantId) as string,
    cookie: `${participantCookie(participantId)}=${token}`,
    participant: participantId,
  }));
};

async function talk({ rooms }: Services, roomId: string): Promise<void> {
  const { people } = (rooms.cached(roomId) as Room).state;
  const lines = sample.messages.filter(({ text }) => !/facilitator/i.test(text));
  const receipts = await Promise.all(
    Array.from({ length: postsInARoom }, (_, n) => {
      const post = { type: "post", text: lines[n % lines.length]?.text ?? "" } as const;
      return rooms.submit(roomId, people[n % people.length]?.seat ?? "", post, newToken());
    }),
  );
  if (receipts.some(({ ok }) => !ok)) throw new Error("A post was refused");
}

/** In MB. These rooms began together, so their turns come in bursts, and one reading could fall in one. */
async function usualHeap(server: Server): Promise<number> {
  const readings = await times(5, async () => {
    const [{ heapUsed, external }] = await Promise.all([memoryOf(server), sleep(2_000)]);
    return (heapUsed + external) / 2 ** 20;
  });
  return median(readings);
}

/** The largest live heap among some nodes, in MB, once each room's people are on one of them. */
async function heapOf(nodes: number, settings: Settings, people: Seated[]): Promise<number> {
  const servers = await Promise.all(
    Array.from({ length: nodes }, () => startServer(settings, { node: probed })),
  );
  const order = new Map([...new Set(people.map(({ room }) => room))].map((id, n) => [id, n]));
  const sockets: Socket[] = [];
  await inParallel(people, 48, async ({ room, cookie, participant }) => {
    const url = servers[(order.get(room) ?? 0) % nodes]?.url ?? "";
    if (participant) sockets.push(await dial(`${url}/study`, { participant }, cookie));
    sockets.push(await dial(url, { room, as: "participant" }, cookie));
  });
  await sleep(settleMs);
  const heaps = await Promise.all(servers.map(usualHeap));
  if (sockets.some(({ connected }) => !connected)) throw new Error("Someone was disconnected");
  await Promise.all(servers.map((server) => server.kill("SIGTERM")));
  for (const socket of sockets) socket.close();
  return Math.max(...heaps);
}

/** What a node needs for a quarter of the rooms, against what one node needs for them all. */
export async function nodes(run: Run): Promise<void> {
  const model = await startModel();
  const prepare = async (scene: Scene, count: number): Promise<[Settings, Seated[]]> => {
    const settings = { ...(await run.database("Postgres")), ...model.settings };
    return withServices(settings, async (services, ownerId) => {
      const people = await scene(services, ownerId, count);
      const ids = [...new Set(people.map(({ room }) => room))];
      await inParallel(ids, 16, (id) => talk(services, id));
      return [settings, people];
    });
  };
  const scenes: [string, Scene, number][] = [
    ["single discussions", singleDiscussions, run.quick ? 600 : 3_000],
    ["rooms of one study", oneStudy, run.quick ? 300 : 1_000],
  ];
  for (const [name, scene, count] of scenes) {
    // A few rooms make a node load and compile all the code that many would.
    const base = await heapOf(1, ...(await prepare(scene, 4)));
    const prepared = await prepare(scene, count);
    const [one, four] = [await heapOf(1, ...prepared), await heapOf(4, ...prepared)];
    const about = `${count} ${name}`;
    run.report(`Live heap of a node with 4 ${name}`, base, "MB");
    run.report(`${about}, live heap of one node`, one, "MB");
    run.report(`${about}, live heap of the largest of four nodes`, four, "MB");
    const share = (100 * (four - base)) / (one - base);
    run.report(`${about}, heap for rooms on one of four nodes`, share, "%", { most: 40 });
  }
  model.close();
}
