import { limits } from "@/core/basics/limits";
import { clamp } from "@/core/basics/numbers";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Both, ComparisonEstimate, Side } from "@/core/contract/compare";
import { dollars } from "@/core/contract/spending";
import { needsModel } from "@/server/analysis/coding-job";
import type { EditedFacilitator } from "@/server/facilitation/edited-facilitator";
import type { Library } from "@/server/facilitation/library";
import { type Treatment, withSoundTimings } from "@/server/facilitation/treatment";
import type { Recording } from "@/server/files/transcripts/recording";
import { noPrices } from "@/server/models/endpoint";
import type { Endpoints } from "@/server/models/endpoints";
import type { Db } from "@/server/platform/database/database";
import type { Comparison } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import type { Jobs } from "@/server/platform/jobs";
import { newId } from "@/server/platform/tokens";
import { estimate, fewOf } from "./estimate";
import { type Comparing, ComparisonJob } from "./job";
import { type Plan, soundPlan } from "./plan";
import type { StoredPlan } from "./stored";
import type { StudyTalk } from "./study-talk";

export interface Order extends Both<string | EditedFacilitator> {
  /** The side or sides that run on their script, with no model. */
  withoutModel?: Side | "both";
  /** A connection's id or name, or its model's name. The default connection if absent. */
  judge?: string;
  source: { title: string } & ({ studyId: string } | { recordings: Recording[] });
  /** Only the first so many discussions. */
  limit?: number;
  editing?: string;
  /** What only the command line can choose. */
  pace?: Pick<Plan, "latencyMs" | "patienceMs"> & { atOnce?: number };
}

type Entry = { name: string; roomId?: string; recording?: Recording };

interface Prepared {
  plan: StoredPlan;
  entries: Entry[];
}

/** Few enough that a statement does not keep the embedded database from live rooms. */
const rowsAtOnce = 10;

/** Starts and stops comparisons that are stored. */
export class Comparisons {
  constructor(
    private readonly db: Db,
    private readonly jobs: Jobs,
    private readonly library: Library,
    private readonly endpoints: Endpoints,
    private readonly talk: StudyTalk,
  ) {
    jobs.define("compare", new ComparisonJob(db, endpoints, talk));
  }

  async estimate(order: Order): Promise<Outcome<ComparisonEstimate>> {
    const prepared = await this.prepare(order);
    return prepared.ok ? this.estimateFor(prepared.value) : prepared;
  }

  /** The value is the new comparison's id. Without a cap, it gets the one that its estimate proposes. */
  async start(order: Order, ownerId?: string, givenCap?: number): Promise<Outcome<string>> {
    const prepared = await this.prepare(order);
    if (!prepared.ok) return prepared;
    const cap = givenCap ? succeed({ capUsd: givenCap }) : await this.estimateFor(prepared.value);
    if (!cap.ok) return cap;
    const { plan, entries } = prepared.value;
    const studyId = "studyId" in order.source ? order.source.studyId : undefined;
    const comparison = await this.db.comparison.create({
      data: { id: newId(), ownerId, studyId, plan: json(plan), capUsd: cap.value.capUsd },
    });
    const rows = entries.map(({ name, roomId, recording }, index) => ({
      comparisonId: comparison.id,
      number: index + 1,
      name,
      roomId,
      recording: recording && json(recording),
    }));
    for (let from = 0; from < rows.length; from += rowsAtOnce)
      await this.db.comparedPair.createMany({ data: rows.slice(from, from + rowsAtOnce) });
    await this.run(comparison);
    return succeed(comparison.id);
  }

  async stop(id: string): Promise<void> {
    const data = { stoppedBy: "It was stopped by hand" };
    await this.db.comparison.updateMany({ where: { id, stoppedBy: null }, data });
  }

  /** Goes on with the discussions that are left, and tries those that failed again. */
  async resume(comparison: Comparison, capUsd = comparison.capUsd): Promise<Outcome> {
    const { id, spentUsd } = comparison;
    if (capUsd <= spentUsd)
      return fail(`It has spent ${dollars(spentUsd)} already. Give it a higher cap.`);
    const failed = { comparisonId: id, failure: { not: null } };
    await this.db.comparedPair.updateMany({ where: failed, data: { failure: null } });
    await this.db.comparison.updateMany({ where: { id }, data: { capUsd, stoppedBy: null } });
    await this.run(comparison);
    return succeed();
  }

  private async run({ id, studyId }: Comparison): Promise<void> {
    const job = { kind: "compare", subject: id, studyId, state: { id } };
    this.jobs.start(await this.jobs.store<Comparing>(job));
  }

  private async treatmentOf(order: Order, side: Side): Promise<Outcome<Treatment>> {
    const given = order[side];
    const wanted = order.withoutModel === side || order.withoutModel === "both" ? false : undefined;
    const found = await (typeof given === "string"
      ? this.library.resolve(given, undefined, wanted)
      : this.library.complete(given, undefined, wanted));
    const sound = found.ok ? withSoundTimings(found.value) : found;
    if (sound.ok) return sound;
    const problems = sound.problems?.map((each) => ({ ...each, path: [side, ...each.path] }));
    return { ...sound, problems, error: `Facilitator ${side.toUpperCase()}: ${sound.error}` };
  }

  private async prepare(order: Order): Promise<Outcome<Prepared>> {
    const { source, judge: named, pace, editing } = order;
    const connections = await this.endpoints.list();
    if (connections.length === 0) return needsModel;
    const judge = named
      ? (connections.find(({ id, name }) => id === named || name === named) ??
        connections.find(({ model }) => model === named))
      : connections[0];
    if (!judge) return fail(`No connection or model is called "${named}".`, "needs-model");
    const [a, b] = [await this.treatmentOf(order, "a"), await this.treatmentOf(order, "b")];
    if (!a.ok) return a;
    if (!b.ok) return b;

    const used = [judge.id, a.value.model?.endpoint, b.value.model?.endpoint];
    const calls = connections.filter(({ id }) => used.includes(id)).map((it) => it.concurrency);
    const plan: StoredPlan = {
      ...pace,
      a: a.value,
      b: b.value,
      judge: { endpoint: judge.id, name: judge.model },
      source: source.title,
      editing:
        editing && typeof order.a !== "string"
          ? { from: editing, endpointId: order.a.endpointId }
          : undefined,
      // A discussion makes two calls at a time. Half of what a connection allows is left for live rooms.
      atOnce: pace?.atOnce ?? clamp(Math.floor(Math.min(...calls) / 4), 1, 8),
    };
    const sound = soundPlan(plan);
    if (!sound.ok) return sound;

    const all: Entry[] =
      "studyId" in source
        ? await this.talk.list(source.studyId)
        : source.recordings.map((recording) => ({ name: recording.id, recording }));
    const entries = all.slice(0, order.limit);
    if (entries.length === 0)
      return fail("This study has no finished discussion in which someone posted.", "not-ready");
    if (entries.length > limits.comparedDiscussions) {
      const problem = `There are ${entries.length} discussions, and a comparison can take ${limits.comparedDiscussions}. Limit it to fewer.`;
      return fail(problem, "too-large");
    }
    return succeed({ plan, entries });
  }

  private async estimateFor({ plan, entries }: Prepared): Promise<Outcome<ComparisonEstimate>> {
    const few: Recording[] = [];
    for (const { name, roomId, recording } of fewOf(entries)) {
      const read = roomId ? await this.talk.read(roomId, name) : succeed({ recording });
      if (!read.ok) return read;
      if (read.value.recording) few.push(read.value.recording);
    }
    const connections = await this.endpoints.list();
    const pricesOf = ({ endpoint }: { endpoint: string }) =>
      connections.find(({ id }) => id === endpoint) ?? noPrices;
    return succeed(await estimate(plan, few, entries.length, pricesOf));
  }
}
