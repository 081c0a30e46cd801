import { type Server, startServer } from "../tests/support/server";
import { Load } from "./load";
import type { Kind, Run } from "./run";
import { makeRooms, startBaseline } from "./site";

type Build = "Milliner" | "relay" | "conventional";

interface Shape {
  rooms: number;
  people: number;
  chars?: number;
}

async function withLoad<T>(
  run: Run,
  build: Build,
  kind: Kind,
  shape: Shape,
  work: (load: Load) => Promise<T>,
): Promise<T> {
  const settings = await run.database(kind);
  const rooms =
    build === "relay"
      ? Array.from({ length: shape.rooms }, (_, n) => ({ id: `room${n}`, invite: "" }))
      : await makeRooms(settings, shape.rooms, { expected: shape.people });
  const server: Server = await (build === "Milliner"
    ? startServer(settings)
    : startBaseline(build, settings));
  const load = await new Load(server.url, shape.people, build === "Milliner").enter(rooms);
  const result = await work(load);
  await server.kill();
  load.close();
  return result;
}

async function capacity(
  run: Run,
  build: Build,
  kind: Kind,
  shape: Shape,
  from: number,
  about: string,
): Promise<number> {
  const effort = run.quick ? { seconds: 1.5, halvings: 2 } : { seconds: 4, halvings: 3 };
  const value = await withLoad(run, build, kind, shape, (load) =>
    load.capacity(from, { ...effort, chars: shape.chars }),
  );
  run.report(`${about}, ${build === "relay" ? build : `${build}, ${kind}`}`, value, "posts/s");
  return value;
}

export async function throughput(run: Run): Promise<void> {
  const shape = { rooms: 1_000, people: 3 };
  const about = "1,000 rooms of 3";
  const relay = await capacity(run, "relay", "Postgres", shape, 5_000, about);
  for (const [kind, least] of [
    ["Postgres", 3],
    ["embedded", 2],
  ] as const) {
    const usual = await capacity(run, "conventional", kind, shape, 600, about);
    const own = await capacity(run, "Milliner", kind, shape, 3_000, about);
    run.report(`Posts a second against the conventional build, ${kind}`, own / usual, "×", {
      least,
    });
    if (kind === "Postgres")
      run.report("Posts a second against the relay, Postgres", own / relay, "×", { least: 0.7 });
  }
}

/** Other sizes of room and post. */
export async function shapes(run: Run): Promise<void> {
  for (const build of ["relay", "Milliner"] as const) {
    const { p99Ms, lost } = await withLoad(
      run,
      build,
      "Postgres",
      { rooms: 1, people: 40 },
      (load) => load.sendPosts({ perSecond: 150, until: run.quick ? 3 : 60 }),
    );
    run.report(
      `One room of 40 at 150 posts/s, p99 delivery, ${build}`,
      lost > 0 ? Infinity : p99Ms,
      "ms",
    );
  }
  const against = async (
    shape: Shape,
    from: number,
    about: string,
    least?: number,
  ): Promise<void> => {
    const relay = await capacity(run, "relay", "Postgres", shape, 2 * from, about);
    const own = await capacity(run, "Milliner", "Postgres", shape, from, about);
    run.report(`${about}, against the relay`, own / relay, "×", { least });
  };
  if (!run.quick) await against({ rooms: 250, people: 12 }, 1_000, "250 rooms of 12");
  await against({ rooms: 1_000, people: 3, chars: 4_000 }, 1_000, "Posts of 4,000 characters", 0.5);
}
