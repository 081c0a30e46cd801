import { atCap, type Cost, costInWords, dollars } from "@/core/contract/spending";
import { tasksIn } from "@/core/study/cells";
import type { Condition } from "@/core/study/design";
import { sizeRange } from "@/core/study/group-size";
import type { GroupStep } from "@/core/study/pages";
import type { Treatment } from "@/server/facilitation/treatment";
import { isPriced, type Prices } from "@/server/models/endpoint";
import { type Endpoints, isProgram } from "@/server/models/endpoints";
import type { Model } from "@/server/models/model";
import { readUsage } from "@/server/models/usage";
import { modelsOf } from "@/server/studies/design/study-models";
import { promptedSteps } from "@/server/studies/design/treatments";
import type { Study } from "@/server/studies/study";
import { replay } from "./replay";
import { sample } from "./sample";

const postEverySec = 16;
const replyTokens = 150;
const answerChars = 1_000;

/** A stand-in that says nothing, and charges for what it is sent and for a reply of this many tokens. */
export function pricingModel(prices: Prices, { tokens = replyTokens, moreChars = 0 } = {}): Model {
  return {
    name: "stand-in",
    async ask({ prompt }) {
      const { system, user } = prompt(100_000);
      const chars = { prompt: system.length + user.length + moreChars, reply: 0 };
      return { text: "Good", usage: readUsage({ completion_tokens: tokens }, chars, prices) };
    },
  };
}

/** Runs the facilitator over made-up talk at a usual pace, and prices what it would send. */
async function costOfOne(
  treatment: Treatment,
  { minutes }: Condition,
  prices: Prices,
  briefedChars: number,
): Promise<Cost> {
  const durationSec = minutes * 60;
  const messages = Array.from({ length: Math.floor(durationSec / postEverySec) }, (_, index) => ({
    ...(sample.messages[index % sample.messages.length] as (typeof sample.messages)[number]),
    t: index * postEverySec,
  }));
  const standIn = pricingModel(prices, { moreChars: briefedChars });
  const { measures } = await replay({ ...sample, durationSec, messages }, treatment, {
    model: () => standIn,
  });
  const { calls, costUsd: usd } = measures;
  return { calls, usd, uncounted: isPriced(prices) ? 0 : calls };
}

function costOfStep({ prompt, count }: GroupStep, groupSize: number, prices: Prices): Cost {
  const chars = { prompt: prompt.length + groupSize * answerChars, reply: 0 };
  const { costUsd: usd } = readUsage({ completion_tokens: count * 2 * replyTokens }, chars, prices);
  return { calls: 1, usd, uncounted: isPriced(prices) ? 0 : 1 };
}

/** What the model would cost if this many places were filled. */
export async function expectedCost(
  { design, plan, pins }: Study,
  treatments: Map<string, Treatment>,
  endpoints: Endpoints,
): Promise<(places: number) => Cost> {
  const models = await modelsOf(endpoints, { design, pins }, treatments);
  const size = sizeRange(design.groupSize);
  const ofGroup: Cost = { calls: 0, uncounted: 0, usd: 0 };
  for (const condition of design.conditions) {
    const treatment = treatments.get(condition.name);
    const prices = models.find((each) => each.condition === condition.name)?.pin;
    const speaking = treatment?.model && !isProgram(treatment.model) && prices;
    const writing = treatment?.writer && prices;
    const [task] = tasksIn(design, condition);
    const briefedChars =
      (task?.facilitatorBrief.length ?? 0) +
      ((condition.readsMaterial && task?.material.length) || 0);
    const costs = [
      ...(treatment && speaking && !condition.skipDiscussion
        ? [await costOfOne(treatment, condition, speaking, briefedChars)]
        : []),
      ...(writing
        ? promptedSteps(design, condition).map((step) => costOfStep(step, size.max, writing))
        : []),
    ];
    const rounds = plan.cells.flat().filter((round) => round.condition.name === condition.name);
    for (const each of costs)
      for (const figure of ["calls", "uncounted", "usd"] as const)
        ofGroup[figure] += (rounds.length * each[figure]) / plan.cells.length;
  }
  return (places) => {
    const groups = Math.floor(places / size.min);
    const { calls, uncounted, usd } = ofGroup;
    return { calls: groups * calls, uncounted: groups * uncounted, usd: groups * usd };
  };
}

/** The estimate in sentences, with a warning if the cap would stop the study early. */
export function describeEstimate(cost: Cost, capUsd: number | undefined, spent: number): string[] {
  if (cost.calls === 0) return ["No condition calls a model."];
  const amount = `${cost.usd > 0 ? "about " : ""}${costInWords(cost).toLowerCase()}`;
  const estimate = `Expected model cost if every place is filled: ${amount}.`;
  const total = spent >= 0.01 ? `With the ${dollars(spent)} spent so far, that` : "That";
  return atCap({ usd: cost.usd + spent, capUsd })
    ? [estimate, `${total} is above the spending cap, so the study may stop before it is full.`]
    : [estimate];
}
