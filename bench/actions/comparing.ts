import { curious, judgeWho, likesTheTrait } from "../../tests/support/judges";
import { serveReplies } from "../../tests/support/model-server";
import type { Finished } from "./finished";
import type { Stage } from "./stage";

/** The job itself is timed in `bench/compare.ts`. */
export async function comparing(stage: Stage, { study }: Finished): Promise<void> {
  const model = await serveReplies(judgeWho(likesTheTrait));
  await stage.untimed("saveModel", { name: "Judge", baseUrl: model.url, model: "stand-in" });
  const draft = { ...curious, preset: "timed", settings: {} };
  const order = { a: draft, b: "none", editing: "timed" };
  await stage.call("readComparisonForm", {});
  await stage.call("estimateComparison", { ...order, study });
  const comparison = await stage.call("startComparison", { ...order, limit: 2 });
  await stage.call("stopComparison", { comparison });
  await stage.services.jobs.settled();
  await stage.call("resumeComparison", { comparison });
  await stage.services.jobs.settled();
  await stage.call("pageComparisons", {});
  await stage.call("readComparison", { comparison });
  await stage.call("readComparedPair", { comparison, number: 1 });
  await stage.call("shareComparison", { comparison, shared: true });
  await stage.call("readBlindPair", { comparison, number: 0, after: 0 });
  await stage.call("judgeBlindPair", { comparison, number: 1, choice: "tie" });
  await stage.call("showComparison", { comparison, number: 0 });
  await stage.call("saveComparedDraft", { comparison });
  await stage.call("deleteComparison", { comparison });
  const [{ id: endpoint = "" } = {}] = (await stage.untimed("listModels", {})).endpoints;
  await stage.untimed("removeModel", { endpoint });
  model.close();
}
