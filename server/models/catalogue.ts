import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { type Endpoint, mostTokens } from "./endpoint";
import { type Answer, exchange, type NoAnswer } from "./exchange";
import { explainFailure } from "./model";
import { fullUrlOf, isHosted, isOpenAi, providerOf, type Server, urlOf } from "./providers";
import { parseJson } from "./reply";
import { isWebPage, readError } from "./server-error";

// What a server says about its models. No two give the size of a context in the same place.

const size = z.number().int().positive().optional().catch(undefined);

const listing = z.object({
  data: z.array(
    z.object({
      id: z.string().max(200),
      context_length: size, // OpenRouter
      max_model_len: size, // vLLM
      max_input_tokens: size, // Anthropic
      max_context_length: size, // Mistral
    }),
  ),
});
const geminiModel = z.object({ inputTokenLimit: size });
const llamaCppProps = z.object({ default_generation_settings: z.object({ n_ctx: size }) });
const ollamaLoaded = z.object({
  models: z.array(z.object({ name: z.string(), context_length: size })),
});

/** OpenRouter describes hundreds of models at length. */
const mostListBytes = 20_000_000;

/** Outside Chat Completions, these two providers take the key in headers of their own. */
function nativeHeaders(server: Server, url: URL): Record<string, string | null | undefined> {
  const provider = providerOf(server);
  if (provider === "anthropic")
    return { "x-api-key": server.apiKey, "anthropic-version": "2023-06-01" };
  const isNativeGemini = provider === "gemini" && !url.pathname.includes("/openai/");
  return isNativeGemini ? { "x-goog-api-key": server.apiKey, authorization: null } : {};
}

function get(server: Server, url: URL, signal: AbortSignal): Promise<Answer | NoAnswer> {
  const headers = nativeHeaders(server, url);
  return exchange(
    { kind: "look-up", url: url.href, apiKey: server.apiKey, headers, mostBytes: mostListBytes },
    signal,
  );
}

function read<T>(answer: Answer | NoAnswer, schema: z.ZodType<T>): T | undefined {
  return "fault" in answer ? undefined : schema.safeParse(parseJson(answer.body)).data;
}

/** Asks at the address as given only if there is no list at the full one. */
async function askForList(server: Server, signal: AbortSignal): Promise<Answer | NoAnswer> {
  // Anthropic lists twenty models unless it is asked for more.
  const path = providerOf(server) === "anthropic" ? "/models?limit=1000" : "/models";
  const [full, given] = [fullUrlOf(server), urlOf(server)];
  const answer = await get(server, new URL(full + path), signal);
  const isElsewhere = "status" in answer && (answer.status === 404 || isWebPage(answer));
  return isElsewhere && given !== full ? get(server, new URL(given + path), signal) : answer;
}

/** Gemini lists its models with this prefix, and takes their names with or without it. */
function plainName(name: string): string {
  return name.replace(/^models\//, "");
}

export async function listModelNames(server: Server): Promise<Outcome<string[]>> {
  if (providerOf(server) === "azure") {
    return fail("Azure does not list deployments to an API key. Type your deployment's name.");
  }
  const answer = await askForList(server, AbortSignal.timeout(10_000));
  const names = read(answer, listing)?.data.map(({ id }) => id);
  if (names?.length) {
    return succeed(
      [...new Set(providerOf(server) === "gemini" ? names.map(plainName) : names)].sort(),
    );
  }
  if ("status" in answer && answer.status === 200 && !isWebPage(answer)) {
    return fail("The server lists no models. Type the model's name.", "model-failed");
  }
  const error = "fault" in answer ? answer : readError(answer, server.apiKey);
  return fail(`${explainFailure(error)}.`, "model-failed");
}

async function statedSize(endpoint: Endpoint, signal: AbortSignal): Promise<number | undefined> {
  const { model } = endpoint;
  const beside = (path: string): Promise<Answer | NoAnswer> =>
    get(endpoint, new URL(path, fullUrlOf(endpoint)), signal);
  if (providerOf(endpoint) === "gemini") {
    const path = `models/${encodeURIComponent(plainName(model))}`;
    return read(await beside(path), geminiModel)?.inputTokenLimit;
  }

  const entry = read(await askForList(endpoint, signal), listing)?.data.find((m) => m.id === model);
  const listed =
    entry?.context_length ??
    entry?.max_model_len ??
    entry?.max_input_tokens ??
    entry?.max_context_length;
  if (listed || isHosted(endpoint)) return listed;

  // These two give the size that the model was started with, often far less than it was trained for.
  const props = read(await beside(`props?model=${encodeURIComponent(model)}`), llamaCppProps);
  if (props) return props.default_generation_settings.n_ctx;
  const loaded = read(await beside("api/ps"), ollamaLoaded)?.models;
  return loaded?.find(({ name }) => name === model || name === `${model}:latest`)?.context_length;
}

/** The size of the model's context in tokens, if the server says. OpenAI and Azure never do. */
export async function readContextSize(endpoint: Endpoint): Promise<number | undefined> {
  if (isOpenAi(endpoint)) return undefined;
  const tokens = await statedSize(endpoint, AbortSignal.timeout(3_000));
  return tokens && Math.min(tokens, mostTokens);
}
