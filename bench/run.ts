import { dataFolder, scratchFolder } from "../tests/support/image";
import { newDatabase } from "../tests/support/postgres";
import type { Settings } from "../tests/support/server";

export interface Figure {
  name: string;
  value: number;
  unit: string;
  /** Both are null for a figure that only explains another. */
  target: number | null;
  met: boolean | null;
}

export interface Timing {
  ms: number;
  /** The longest that a post in a live room waited meanwhile. */
  heldMs: number;
}

export type Kind = "Postgres" | "embedded";

/** One invocation of the benchmark: its size, its databases and its figures. */
export class Run {
  readonly figures: Figure[] = [];

  constructor(
    readonly quick: boolean,
    private readonly postgresUrl: string,
  ) {}

  async database(kind: Kind): Promise<Settings> {
    if (kind === "embedded") return { MILLINER_DATA: dataFolder() };
    return { MILLINER_DATA: scratchFolder(), DATABASE_URL: await newDatabase(this.postgresUrl) };
  }

  report(
    name: string,
    exact: number,
    unit: string,
    { least, most }: { least?: number; most?: number } = {},
  ): void {
    const target = least ?? most ?? null;
    const met = target === null ? null : least === undefined ? exact <= target : exact >= target;
    const value = Number(exact.toPrecision(3));
    this.figures.push({ name, value, unit, target, met });
    const verdict =
      met === null
        ? ""
        : ` (${least ? "at least" : "at most"} ${target}: ${met ? "met" : "MISSED"})`;
    console.log(`${name}: ${value} ${unit}${verdict}`);
  }
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

export async function times<T>(count: number, work: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < count) results.push(await work());
  return results;
}
