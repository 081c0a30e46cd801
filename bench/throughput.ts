import { median } from "simple-statistics";
import { startServer } from "../tests/support/server";
import { Load, unstoredRooms } from "./load";
import { interleaved, medianRatio } from "./rounds";
import type { Kind, Run } from "./run";
import { type Baseline, makeRooms, startBaseline } from "./site";

interface Build {
  name: Baseline | "Milliner";
  /** A relay has no database. */
  kind?: Kind;
}

interface Shape {
  about: string;
  rooms: number;
  people: number;
  chars?: number;
}

const nameOf = ({ name, kind }: Build): string => (kind ? `${name}, ${kind}` : name);

/** Each run has a new server and database, so that no run carries an earlier one's posts. */
async function withLoad<T>(
  run: Run,
  { name, kind }: Build,
  shape: Shape,
  work: (load: Load) => Promise<T>,
): Promise<T> {
  const settings = kind ? await run.database(kind) : {};
  const rooms = kind
    ? await makeRooms(settings, shape.rooms, { expected: shape.people })
    : unstoredRooms(shape.rooms);
  const server = await (name === "Milliner"
    ? startServer(settings)
    : startBaseline(name, settings));
  const load = await new Load(server.url, shape.people, name === "Milliner").enter(rooms);
  const result = await work(load);
  await server.kill();
  load.close();
  return result;
}

/** Each build's posts a second in every round. A search starts at the guess, or where the last one ended. */
async function capacities<Key extends string>(
  run: Run,
  shape: Shape,
  builds: Record<Key, Build & { guess: number }>,
): Promise<Record<Key, number[]>> {
  const rates = await interleaved(run, builds, (build, earlier: number[]) =>
    withLoad(run, build, shape, (load) =>
      load.capacity(earlier.at(-1) || build.guess, shape.chars),
    ),
  );
  for (const key in builds)
    run.report(`${shape.about}, ${nameOf(builds[key])}`, median(rates[key]), "posts/s");
  return rates;
}

export async function throughput(run: Run): Promise<void> {
  const shape = { about: "1,000 rooms of 3", rooms: 1_000, people: 3 };
  const rates = await capacities(run, shape, {
    silent: { name: "relay without replies", guess: 14_000 },
    relay: { name: "relay", guess: 13_000 },
    own: { name: "Milliner", kind: "Postgres", guess: 8_500 },
    usual: { name: "conventional", kind: "Postgres", guess: 2_500 },
    ownEmbedded: { name: "Milliner", kind: "embedded", guess: 7_500 },
    usualEmbedded: { name: "conventional", kind: "embedded", guess: 1_400 },
  });
  const against = (other: string, own: number[], theirs: number[], least?: number): void =>
    run.report(`Posts a second against ${other}`, medianRatio(own, theirs), "×", { least });
  against("the relay, Postgres", rates.own, rates.relay, 0.7);
  against("the relay, embedded", rates.ownEmbedded, rates.relay);
  against("the relay without replies, Postgres", rates.own, rates.silent);
  against("the conventional build, Postgres", rates.own, rates.usual, 3);
  against("the conventional build, embedded", rates.ownEmbedded, rates.usualEmbedded, 2);
}

/** Other sizes of room and post. */
export async function shapes(run: Run): Promise<void> {
  const builds = { relay: { name: "relay" }, own: { name: "Milliner", kind: "Postgres" } } as const;
  const crowded = { about: "One room of 40 at 150 posts/s", rooms: 1, people: 40 };
  const delays = await interleaved(run, builds, (build) =>
    withLoad(run, build, crowded, async (load) => {
      await load.sendPosts({ perSecond: 150, until: 1 });
      const { p99Ms, lost } = await load.sendPosts({ perSecond: 150, until: 4 });
      return lost > 0 ? Infinity : p99Ms;
    }),
  );
  for (const key of ["relay", "own"] as const)
    run.report(`${crowded.about}, p99 delivery, ${builds[key].name}`, median(delays[key]), "ms");

  const against = async (shape: Shape, guess: number, least?: number): Promise<void> => {
    const { own, relay } = await capacities(run, shape, {
      relay: { ...builds.relay, guess: 2 * guess },
      own: { ...builds.own, guess },
    });
    run.report(`${shape.about}, against the relay`, medianRatio(own, relay), "×", { least });
  };
  if (!run.quick) await against({ about: "250 rooms of 12", rooms: 250, people: 12 }, 3_200);
  const long = { about: "Posts of 4,000 characters", rooms: 1_000, people: 3, chars: 4_000 };
  await against(long, 3_000, 0.5);
}
