import { sum } from "simple-statistics";
import { amount, type ComparisonEstimate, sides } from "@/core/contract/compare";
import { type Cost, dollars } from "@/core/contract/spending";
import { exactInterval } from "@/server/analysis/intervals";
import type { Recording } from "@/server/files/transcripts/recording";
import { isPriced, type Prices } from "@/server/models/endpoint";
import type { ModelRef } from "@/server/models/endpoints";
import type { Model } from "@/server/models/model";
import { systemClock } from "@/server/platform/clock";
import { pricingModel } from "../cost-estimate";
import { replay } from "../replay";
import { Judge } from "./judge";
import type { Plan } from "./plan";
import { counted } from "./tally";

const discussionsTried = 5;
const judgeReplyTokens = 400;

/** A few of a list, evenly spread. */
export function fewOf<T>(all: T[]): T[] {
  const count = Math.min(discussionsTried, all.length);
  return Array.from(
    { length: count },
    (_, index) => all[Math.floor(((index + 0.5) * all.length) / count)] as T,
  );
}

/** The judge's three calls. Each side is taken to post once for every five posts of people's. */
async function costOfJudging(recording: Recording, prices: Prices): Promise<Cost> {
  const labels = { caught: [], harmful: [], patterns: [] };
  const text = JSON.stringify({
    moments: [],
    first: labels,
    second: labels,
    why: "",
    better: "neither",
    margin: "slight",
  });
  let usd = 0;
  const pricing = pricingModel(prices, { tokens: judgeReplyTokens });
  const model: Model = {
    name: pricing.name,
    async ask(request) {
      const { usage } = await pricing.ask(request);
      usd += usage.costUsd;
      return { text, usage };
    },
  };
  const judge = new Judge(model, systemClock, 0);
  const posts = recording.messages
    .filter((_, index) => index % 5 === 0)
    .map(({ t }) => ({ t, agent: "", text: "", blind: "word ".repeat(35), fallback: false }));
  await judge.moments(recording);
  for (const _order of sides) await judge.read(recording, [], posts, posts);
  return { calls: 3, usd, uncounted: isPriced(prices) ? 0 : 3 };
}

/** How many of `n` discussions one side must win for the interval to leave out a half. */
function winsNeeded(n: number): number | undefined {
  for (let wins = Math.ceil(n / 2); wins <= n; wins++)
    if (exactInterval(wins, n).low > 0.5) return wins;
  return undefined;
}

function sentencesFor(discussions: number, { calls, uncounted, usd }: Cost): string[] {
  const needed = winsNeeded(discussions);
  const price = uncounted < calls ? `, and about ${dollars(usd)}` : "";
  return [
    `${counted(discussions, "discussion")}: about ${amount(calls)} model calls${price}.`,
    uncounted > 0 &&
      `About ${amount(uncounted)} of the calls go to a model with no prices, so they are not counted, and no cap can limit them.`,
    needed
      ? `To show a difference, one side must be preferred in ${needed} of them, a tie counting half.`
      : "That is too few to show a difference, even if one side wins them all. It takes six or more.",
  ].filter((sentence) => sentence !== false);
}

/** Replays a few of the discussions with a stand-in that only prices what it is sent, and scales that up. */
export async function estimate(
  plan: Plan,
  few: Recording[],
  discussions: number,
  pricesOf: (ref: ModelRef) => Prices,
): Promise<ComparisonEstimate> {
  const costs: Cost[] = [];
  for (const recording of few) {
    costs.push(await costOfJudging(recording, pricesOf(plan.judge)));
    for (const treatment of sides.map((side) => plan[side])) {
      if (!treatment.model) continue;
      const standIn = pricingModel(pricesOf(treatment.model));
      const { measures } = await replay(recording, treatment, { model: () => standIn });
      costs.push({ ...measures, usd: measures.costUsd });
    }
  }
  const scaled = (figure: keyof Cost): number =>
    (sum(costs.map((cost) => cost[figure])) * discussions) / Math.max(few.length, 1);
  const cost = {
    calls: Math.round(scaled("calls")),
    uncounted: Math.round(scaled("uncounted")),
    usd: scaled("usd"),
  };
  // A model that thinks before it replies can cost a few times the estimate.
  const capUsd = Math.max(1, Math.ceil(3 * cost.usd));
  return { ...cost, discussions, capUsd, sentences: sentencesFor(discussions, cost) };
}
