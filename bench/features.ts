import { setTimeout as sleep } from "node:timers/promises";
import { median } from "simple-statistics";
import type { SeatCommand } from "@/core/room/commands";
import { byClock, byStaff } from "@/core/room/events";
import { openGoRound } from "@/core/room/go-rounds";
import type { RoomState } from "@/core/room/state";
import { performer } from "@/server/actions";
import { Runner } from "@/server/facilitation/runner";
import { Scheduler } from "@/server/facilitation/scheduler";
import { keepSlackConnected } from "@/server/transport/slack";
import { Stage } from "./actions/stage";
import { type Run, seconds, times } from "./run";
import { rehearsed, withServices } from "./site";

/** Seconds, by what was done. */
type Took = Record<string, number>;

const roomCount = 15;
/** The imitation of Slack has no types. Imported by a variable's path, it stays out of the type check. */
const slackImitation = "../tests/support/slack-server";

async function until(isSo: () => unknown): Promise<void> {
  for (const end = Date.now() + 120_000; !(await isSo()); await sleep(2))
    if (Date.now() > end) throw new Error(`Waited in vain for ${isSo}`);
}

/** In each room everyone answers Six Hats's first go-round at once, and then posts an insult. */
async function inRooms(stage: Stage, people: number): Promise<Took> {
  const { db, rooms, library, clock } = stage.services;
  const seats = Array.from({ length: people / roomCount }, (_, n) => `seat${n}`);
  const runner = new Runner({ rooms, facilitator: library.loader(clock), typingUntil: () => 0 });
  const scheduler = new Scheduler(runner);
  const ids = await times(roomCount, async () => {
    const id = await stage.untimed("createDiscussion", {
      question: "Why?",
      expected: seats.length,
    });
    for (const seat of seats)
      await rooms.submit(id, byClock, { type: "join", seat, names: [seat] });
    return id;
  });
  const goRoundIn = (id: string): number =>
    openGoRound(rooms.cached(id)?.state as RoomState)?.id ?? 0;
  await until(() => ids.every(goRoundIn));
  await scheduler.stop();
  const everyone = async (commandIn: (id: string) => SeatCommand): Promise<void> => {
    const sent = ids.flatMap((id) => seats.map((seat) => rooms.submit(id, seat, commandIn(id))));
    for (const receipt of await Promise.all(sent))
      if (!receipt.ok) throw new Error(receipt.refusal);
  };
  return {
    "Answering a go-round": await seconds(async () => {
      await everyone((id) => ({ type: "answer-go-round", goRound: goRoundIn(id), text: "Soup" }));
      await until(() => !ids.some(goRoundIn));
    }),
    "Flagging an insult from each person": await seconds(async () => {
      await everyone(() => ({ type: "post", text: "What a stupid idea" }));
      await until(async () => (await db.flag.count({ where: { roomId: { in: ids } } })) === people);
    }),
    "Listing the open flags": await seconds(() => stage.untimed("listFlags", {})),
  };
}

/** One channel, without the pause that Slack asks for between messages. Milliner posts a quarter as much as people do. */
async function inSlack(stage: Stage, posts: number): Promise<Took> {
  const { services } = stage;
  const { startSlack } = await import(slackImitation);
  const slack = await startSlack({ gapMs: 0, pageSize: 200 });
  Object.assign(services.config, slack.settings);
  const stop = keepSlackConnected(services, 1);
  // Each of this many people stays under the limit on how fast one may post.
  const people = Array.from({ length: 20 }, (_, n) => slack.person(`Person ${n}`));
  await until(() => slack.sockets.size > 0);
  await people[0]?.command("Where shall we eat?");
  await until(() => slack.messages.length > 1);
  const where = { room: { status: { not: "closed" } } };
  const { roomId: discussion } = await services.db.slackRoom.findFirstOrThrow({ where });
  for (const person of people) await person.say("Hello");
  const took = {
    "Taking posts from Slack": await seconds(async () => {
      for (let n = 0; n < posts; n++) await people[n % people.length]?.say(`Post ${n}`);
      await until(
        () => services.rooms.cached(discussion)?.state.posts.length === posts + people.length,
      );
    }),
    "Sending posts to Slack": await seconds(async () => {
      for (let n = 0; n < posts / 4; n++) {
        const text = `Notice ${n}`;
        await services.rooms.submit(discussion, byStaff("host"), { type: "announce", text });
        await until(() => slack.messages.at(-1).text === text);
      }
    }),
  };
  await stage.untimed("commandDiscussion", { discussion, command: { type: "end" } });
  await until(() => slack.transcript().includes("ended"));
  // Slack echoes that last message, and a connection that has closed could not acknowledge it.
  await sleep(200);
  await stop();
  await until(() => slack.sockets.size === 0);
  slack.close();
  return took;
}

/** Results with an analysis plan, go-rounds, flags and Slack, in this process and on Postgres. The two sizes take turns. */
export async function features(run: Run): Promise<void> {
  const usual = run.quick ? 30 : 60;
  const settings = await run.database("Postgres");
  const [small, large] = [await rehearsed(settings, usual), await rehearsed(settings, 10 * usual)];
  await withServices(settings, async (services, owner) => {
    await services.database.pool.query("ANALYZE");
    const stage = await Stage.open(services, performer(services), owner, 0);
    const measure = async (size: number, study: string): Promise<Took> => ({
      "Results with a plan": await seconds(() => stage.untimed("readResults", { study })),
      ...(await inRooms(stage, size)),
      ...(await inSlack(stage, size)),
    });
    // The first run compiles the code, which would flatter the ratio.
    const names = Object.keys(await measure(usual, small));
    const pairs = await times(3, async () => [
      await measure(usual, small),
      await measure(10 * usual, large),
    ]);
    for (const name of names) {
      const took = pairs.map((pair) => pair.map((each) => each[name]) as [number, number]);
      run.report(`${name}, size ${usual}`, 1000 * median(took.map(([few]) => few)), "ms");
      const growth = median(took.map(([few, many]) => many / few));
      run.report(`${name}, ten times the size`, growth, "×", { most: 12 });
    }
  });
}
