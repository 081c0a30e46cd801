import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { type Both, both, type Contestant, sides } from "@/core/contract/compare";
import { engineOf, presetOf, type Treatment } from "@/server/facilitation/treatment";
import { failure } from "@/server/models/completion";
import { byDeadline } from "@/server/models/deadline";
import type { ModelRef } from "@/server/models/endpoints";
import type { Model } from "@/server/models/model";
import { type Clock, systemClock } from "@/server/platform/clock";
import { Judge } from "./judge";
import type { Contest } from "./pair";
import type { Entrants } from "./tally";

/** What is compared, and by whom. It is fixed at the start, so that a comparison is one judge's work. */
export interface Plan extends Both<Treatment> {
  judge: ModelRef;
  /** Every call counts as this long on the room's clock, however long it really takes. */
  latencyMs?: number;
  /** How long a reply may really take: the judge's always, and a facilitator's if `latencyMs` is given. */
  patienceMs?: number;
}

/** Counts what a comparison spends, and says when it may spend no more. */
export interface Purse {
  isShut(): boolean;
  spend(usd: number): Promise<void>;
}

/** The preset `custom` is "Your own" elsewhere, which here would be taken for the reader's edit of it. */
export const plainPrompt = "Plain prompt";

const usualPatienceMs = 300_000;

export function soundPlan(plan: Plan): Outcome<Plan> {
  const silent = sides.find((side) => engineOf(plan[side]) === "silent");
  if (!silent) return succeed(plan);
  return fail(`${entrantsOf(plan)[silent].title} cannot run without a model.`, "needs-model");
}

export function entrantsOf(plan: Plan): Entrants {
  const titles = both((side) => {
    const { name, preset } = plan[side];
    if (name === "custom") return plainPrompt;
    return !name || name === preset ? presetOf({ preset }).title : name.replace("@", ", version ");
  });
  return {
    ...both((side) => ({
      title: titles.a === titles.b ? `${titles[side]} (${side.toUpperCase()})` : titles[side],
      engine: engineOf(plan[side]) as Contestant["engine"],
      model: plan[side].model?.name,
    })),
    judge: plan.judge.name,
  };
}

function paying(model: Model, purse: Purse, clock: Clock): Model {
  return {
    name: model.name,
    async ask(request) {
      if (purse.isShut()) return failure({ fault: "cap" });
      const reply = await model.ask(request);
      await clock.during(purse.spend(reply.usage.costUsd));
      return reply;
    },
  };
}

/** Holds a call to its deadline on the room's clock alone, and lets it take longer in real time. */
function patient(model: Model, clock: Clock, patienceMs: number): Model {
  return {
    name: model.name,
    ask: (request) =>
      byDeadline(request, clock, async (signal) => {
        const deadline = Math.max(request.deadline, clock.now() + patienceMs);
        const reply = await model.ask({ ...request, signal, deadline });
        return signal.aborted ? { ...reply, fault: "timeout" } : reply;
      }),
  };
}

/** Gives a plan its models. */
export function contestOf(
  plan: Plan,
  connect: (ref: ModelRef, clock: Clock) => Model,
  purse: Purse,
): Contest {
  const { latencyMs, patienceMs = usualPatienceMs } = plan;
  const entrants = entrantsOf(plan);
  const modelOf = (ref: ModelRef, clock: Clock): Model => {
    const model = connect(ref, clock);
    return paying(
      latencyMs === undefined ? model : patient(model, clock, patienceMs),
      purse,
      clock,
    );
  };
  const judging = paying(connect(plan.judge, systemClock), purse, systemClock);
  return {
    latencyMs,
    judge: new Judge(judging, systemClock, patienceMs),
    sides: both((side) => {
      const { model: ref } = plan[side];
      const model = ref && ((clock: Clock) => modelOf(ref, clock));
      return { title: entrants[side].title, treatment: plan[side], model };
    }),
  };
}
