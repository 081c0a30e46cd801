import { z } from "zod";
import type { Db } from "@/server/platform/database/database";
import { sha256 } from "@/server/platform/tokens";
import type { Endpoint } from "./endpoint";
import { urlOf } from "./providers";

/** An option is suspected when a call worked without it, and confirmed when it fails again alone. */
export type Refusal = "suspected" | "confirmed";

const stored = z.object({
  refused: z.record(z.string(), z.enum(["suspected", "confirmed"])),
  thinkingTokens: z.number(),
});

type Known = z.infer<typeof stored>;

/** The room for thinking that a model is given, each time that it turns out to need more. */
const thinkingSteps = [3_000, 12_000] as const;

/** What one model on one server has been found to accept. With no `keep`, it lasts for one process. */
export class Habits {
  /** Leaving options out did not help the last time, so the next search for a cause is brief. */
  lastSearchFailed = false;

  constructor(
    private known: Known = { refused: {}, thinkingTokens: 0 },
    private readonly keep?: (known: Known) => Promise<unknown>,
  ) {}

  get refused(): Readonly<Record<string, Refusal>> {
    return this.known.refused;
  }

  get thinkingTokens(): number {
    const mustThink = "no-reasoning" in this.refused;
    return Math.max(this.known.thinkingTokens, mustThink ? thinkingSteps[0] : 0);
  }

  /** An option that is given no refusal turned out to be accepted. */
  async learn(findings: Record<string, Refusal | undefined>): Promise<void> {
    const all = Object.entries({ ...this.refused, ...findings });
    const refused = Object.fromEntries(all.filter(([, refusal]) => refusal)) as Known["refused"];
    await this.change({ refused });
  }

  /** Resolves to whether there was more room to give than the model `had`. */
  async allowMoreThinking(had: number): Promise<boolean> {
    const more = thinkingSteps.find((step) => step > had);
    if (more && more > this.known.thinkingTokens) await this.change({ thinkingTokens: more });
    return more !== undefined;
  }

  /** Has each refused option tried again, since a server can be upgraded. */
  doubt(): Promise<void> {
    this.lastSearchFailed = false;
    const options = Object.keys(this.refused);
    return this.learn(Object.fromEntries(options.map((option) => [option, "suspected"])));
  }

  private async change(changes: Partial<Known>): Promise<void> {
    this.known = { ...this.known, ...changes };
    // A reply is worth more than this record, which can be learnt again.
    await this.keep?.(this.known).catch(() => undefined);
  }
}

/** Habits that outlast a restart, and that other nodes start from. */
export async function storedHabits(db: Db, endpoint: Endpoint): Promise<Habits> {
  const key = sha256(`${urlOf(endpoint)} ${endpoint.model}`);
  const row = await db.serverHabits.findUnique({ where: { key } });
  return new Habits(stored.safeParse(row?.habits).data, (habits) =>
    db.serverHabits.upsert({ where: { key }, create: { key, habits }, update: { habits } }),
  );
}
