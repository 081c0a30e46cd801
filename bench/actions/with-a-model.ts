import { serveReplies } from "../../tests/support/model-server";
import type { Finished } from "./finished";
import type { Stage } from "./stage";

interface Schema {
  type?: string | string[];
  enum?: unknown[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  items?: Schema;
  minimum?: number;
}

let words = 0;

/** A plain value of this schema, with no word twice. A list is empty, but for one of personas. */
function plainest(schema: Schema = {}, name = ""): unknown {
  const { type, properties = {}, anyOf, items, minimum = 1 } = schema;
  if (schema.enum) return schema.enum[0];
  if (anyOf) return plainest(anyOf[0]);
  if (type === "array")
    return Array.from({ length: name === "personas" ? 3 : 0 }, () => plainest(items));
  if (type === "object")
    return Object.fromEntries(
      Object.entries(properties).map(([key, of]) => [key, plainest(of, key)]),
    );
  return type === "boolean"
    ? true
    : type === "integer" || type === "number"
      ? minimum
      : `Word${++words}`;
}

/**
 * The stand-in model answers at once, so these are Milliner's own times. An action that starts a job
 * is timed until the job is stored.
 */
export async function withAModel(
  stage: Stage,
  { study, discussion, participant }: Finished,
): Promise<void> {
  const { db } = stage.services;
  // Only ballots that differ in their words are checked.
  await db.$executeRaw`
    UPDATE responses SET answers = jsonb_build_object('ballot_decided', 'Yes', 'ballot_choice', "participantId")
    WHERE answers->'ballot_decided' IS NOT NULL`;
  const model = await serveReplies(({ schema }) => plainest(schema));
  await stage.call("listServerModels", { baseUrl: model.url });
  await stage.call("saveModel", { name: "Stand-in", baseUrl: model.url, model: "stand-in" });
  const [{ id: endpoint = "" } = {}] = (await stage.call("listModels", {})).endpoints;
  await stage.call("testModel", { endpoint });
  const draft = { name: "Mine", preset: "yes-and", settings: {} } as const;
  await stage.call("tailorFacilitator", { draft, problem: "What shall we do?" });
  const [connection] = await stage.services.endpoints.list();
  await stage.call("setGeneralModel", { study, endpoint: connection?.id ?? "" });
  await stage.call("askForMasks", { dataset: study, search: "", page: 1 });
  await stage.call("saveCodebook", { study, codes: "Reason: gives a reason" });
  for (const work of ["report", "ideas", "ballots", "codebook"] as const) {
    await stage.call("startModelRun", { study, work });
    await stage.services.jobs.settled();
    await stage.call("readModelRun", { study, work });
  }

  const post = (
    await db.roomEvent.findFirstOrThrow({
      where: { roomId: discussion, type: "posted", by: participant },
    })
  ).seq;
  await stage.call("correctIdea", { discussion, label: "Bowling", postSeq: post });
  await stage.call("correctCitation", { discussion, code: "Reason", post, applies: true });
  await stage.call("readCitations", { discussion });
  await stage.call("markBallots", { discussion, same: true, seen: 3 });
  await stage.call("removeModel", { endpoint });
  model.close();
}
