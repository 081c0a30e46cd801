import type { Condition } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import type { Treatment } from "@/server/facilitation/treatment";
import type { Endpoints } from "@/server/models/endpoints";
import type { Model } from "@/server/models/model";
import { orStop } from "@/server/platform/fault";
import { treatmentsOf } from "@/server/studies/preflight";
import type { Study } from "@/server/studies/study";
import { replay } from "./replay";
import { sample } from "./sample";

const postEverySec = 16;
const replyTokens = 150;

/** Runs the facilitator over made-up talk at a usual pace, and counts what it would send. */
async function tokensFor(
  treatment: Treatment,
  { minutes }: Condition,
): Promise<{ input: number; output: number }> {
  const durationSec = minutes * 60;
  const messages = Array.from({ length: Math.floor(durationSec / postEverySec) }, (_, index) => ({
    ...(sample.messages[index % sample.messages.length] as (typeof sample.messages)[number]),
    t: index * postEverySec,
  }));
  const meter: Model = {
    name: "meter",
    async ask({ prompt }) {
      const { system, user } = prompt(100_000);
      const promptTokens = Math.round((system.length + user.length) / 4);
      return { text: "Good", usage: { promptTokens, completionTokens: replyTokens, costUsd: 0 } };
    },
  };
  const { measures } = await replay({ ...sample, durationSec, messages }, treatment, {
    model: () => meter,
  });
  return { input: measures.promptTokens, output: measures.completionTokens };
}

/** What the model would cost, in dollars, if every place in the study were filled. */
export async function expectedCostUsd(
  { design, plan }: Study,
  library: Library,
  endpoints: Endpoints,
): Promise<number> {
  const treatments = orStop(await treatmentsOf(library, design));
  const known = await endpoints.list();
  const groupsInCell = Math.floor(design.recruit.places / design.groupSize) / plan.cells.length;
  let total = 0;
  for (const condition of design.conditions) {
    const treatment = treatments.get(condition.name);
    const prices = known.find(({ id }) => id === treatment?.model?.endpoint);
    if (!treatment || !prices) continue;
    const { input, output } = await tokensFor(treatment, condition);
    const rounds = plan.cells.flat().filter((round) => round.condition.name === condition.name);
    const eachUsd = (input * prices.inputPrice + output * prices.outputPrice) / 1e6;
    total += groupsInCell * rounds.length * eachUsd;
  }
  return total;
}
