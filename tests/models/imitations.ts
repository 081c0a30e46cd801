import { onTestFinished } from "vitest";
import { completion, startModelServer } from "../support/model-server";

// Local imitations of model servers, after their documentation and public bug reports. No model runs
// here: the stand-in behind each one fills in whatever form reaches it.

export const apiKey = "key-marker-0123456789";
export const answerText = "The museum is open until five.";

const values = {
  ready: true,
  hat: "white",
  move: "answer",
  text: answerText,
  standing: { text: answerText, posts: [] },
};

/** Knows the keys only from a schema that its server enforces, or else from the end of its prompt. */
function write({ messages, response_format }, enforced) {
  const schema = enforced && response_format?.json_schema?.schema;
  const lastLine = messages.at(-1).content.split("\n").at(-1);
  const asked = (key) => (schema ? key in schema.properties : lastLine.includes(`"${key}":`));
  return JSON.stringify(Object.fromEntries(Object.entries(values).filter(([key]) => asked(key))));
}

const refuse = (message, more) => ({ status: 400, body: { error: { message, ...more } } });
const google = (message) => ({
  status: 400,
  body: [{ error: { code: 400, message, status: "INVALID_ARGUMENT" } }],
});
const flat = (message) => ({ status: 400, body: { object: "error", message, code: 400 } });
const hasSystem = ({ messages }) => messages[0].role === "system";
const list = (fields) => ({ data: [{ id: "other" }, { id: "the-model", ...fields }] });

function openAi(sent, efforts) {
  const unsupported = (param, advice = "") =>
    refuse(`Unsupported parameter: '${param}' is not supported with this model.${advice}`, {
      param,
    });
  if ("max_tokens" in sent)
    return unsupported("max_tokens", " Use 'max_completion_tokens' instead.");
  if (sent.reasoning_effort && !efforts.includes(sent.reasoning_effort))
    return unsupported("reasoning_effort");
  if ("temperature" in sent && efforts.length > 0 && sent.reasoning_effort !== "none")
    return unsupported("temperature");
}

function gemini(sent) {
  if ("store" in sent)
    return google('Invalid JSON payload received. Unknown name "store": Cannot find field.');
  if (sent.reasoning_effort === "none") return google("Request contains an invalid argument.");
}

const geminiServer = {
  provider: "gemini",
  path: "/v1beta/openai",
  pages: {
    "/v1beta/openai/models": () => ({ data: [{ id: "models/the-model" }, { id: "models/other" }] }),
    "/v1beta/models/the-model": (headers) =>
      headers["x-goog-api-key"] === apiKey && { inputTokenLimit: 1_048_576 },
  },
  context: "1,048,576",
};

const ollama = {
  provider: "ollama",
  // It reads only `max_tokens`.
  cap: (sent) => sent.max_tokens ?? Infinity,
  pages: {
    "/v1/models": () => list(),
    "/api/ps": () => ({ models: [{ name: "the-model:latest", context_length: 16_384 }] }),
  },
  context: "16,384",
};

const llamaCpp = {
  provider: "llama.cpp",
  pages: {
    "/v1/models": () => list({ meta: { n_ctx_train: 131_072 } }),
    "/props": () => ({ default_generation_settings: { n_ctx: 8_192 } }),
  },
  context: "8,192",
};

/**
 * `refuses` gives the error for a request, `thinks` is the tokens spent before any answer, and `wrap`
 * shapes the message. `keeps` is what must still be sent once the client has learnt the rest.
 */
export const servers = {
  OpenAI: {
    provider: "openai",
    refuses: (sent) => openAi(sent, ["none", "low"]),
    keeps: { reasoning_effort: "none", store: false, temperature: 0.7 },
  },
  "OpenAI, with a model that must reason": {
    provider: "openai",
    refuses: (sent) => openAi(sent, ["low"]),
    thinks: 900,
    keeps: { reasoning_effort: "low", store: false },
  },
  "OpenAI behind a gateway": {
    refuses: (sent) => openAi(sent, ["none"]),
    keeps: { reasoning_effort: "none", store: false },
  },
  "Azure, given only the resource's address": {
    provider: "azure",
    path: "/openai/v1",
    given: "/",
    refuses: (sent) => openAi(sent, []),
    keeps: { store: false, temperature: 0.7 },
  },
  Anthropic: {
    provider: "anthropic",
    refuses({ response_format: format }) {
      if (format?.type === "json_object")
        return refuse("response_format.type: Input should be 'json_schema'");
      if (format?.json_schema.schema.properties.reasoning)
        return { body: completion("", { finish_reason: "content_filter" }) };
    },
    thinks: 1_500,
    pages: {
      "/v1/models": (headers) =>
        headers["x-api-key"] === apiKey &&
        headers["anthropic-version"] &&
        list({ max_input_tokens: 200_000 }),
    },
    context: "200,000",
    keeps: { temperature: 0.7, response_format: { type: "json_schema" } },
  },
  "Anthropic, ignoring the schema": {
    provider: "anthropic",
    ignoresSchema: true,
    wrap: (json) => ({
      content: `I will fill in {text} and the rest:\n\`\`\`json\n${json}\n\`\`\``,
    }),
  },
  Gemini: {
    ...geminiServer,
    refuses: gemini,
    thinks: 800,
    keeps: { reasoning_effort: "low", temperature: 0.7, response_format: { type: "json_schema" } },
  },
  "Gemini, with Gemma": {
    ...geminiServer,
    refuses: (sent) =>
      gemini(sent) ??
      (hasSystem(sent)
        ? google("Developer instruction is not enabled for this model")
        : undefined) ??
      (sent.response_format ? google("JSON mode is not enabled for this model") : undefined) ??
      (sent.reasoning_effort ? google("Thinking is not enabled for this model") : undefined),
    keeps: { temperature: 0.7 },
  },
  Mistral: {
    provider: "mistral",
    refuses(sent) {
      const detail = ["store", "max_completion_tokens"]
        .filter((key) => key in sent)
        .map((key) => ({
          type: "extra_forbidden",
          loc: ["body", key],
          msg: "Extra inputs are not permitted",
        }));
      return detail.length > 0 && { status: 422, body: { detail } };
    },
    wrap: (text) => ({
      content: [
        { type: "thinking", thinking: [{ type: "text", text: '{"text": "Not this"}' }] },
        { type: "text", text },
      ],
    }),
    pages: { "/v1/models": () => list({ max_context_length: 131_072 }) },
    context: "131,072",
    keeps: { temperature: 0.7, response_format: { type: "json_schema" } },
  },
  OpenRouter: {
    provider: "openrouter",
    path: "/api/v1",
    refuses: ({ response_format }) =>
      response_format?.type === "json_schema" && {
        body: { error: { code: 400, message: "Provider returned error" } },
      },
    pages: { "/api/v1/models": () => list({ context_length: 65_536 }) },
    context: "65,536",
    keeps: { reasoning_effort: "none", store: false, response_format: { type: "json_object" } },
  },
  "OpenRouter, with a model that takes no temperature": {
    provider: "openrouter",
    path: "/api/v1",
    // It drops what no provider takes, unless it is told not to.
    refuses: (sent) =>
      sent.provider?.require_parameters &&
      "temperature" in sent && {
        ...refuse("No endpoints found that can handle the requested parameters."),
        status: 404,
      },
  },
  "Ollama, given no /v1": { ...ollama, given: "", keeps: { reasoning_effort: "none" } },
  "Ollama, with a model that thinks anyway": {
    ...ollama,
    thinks: 5_000,
    wrap: (content) => ({ content, reasoning: "Let me see." }),
  },
  "llama.cpp": {
    ...llamaCpp,
    thinks: 900,
    wrap: (json) => ({ content: `<think>They want {"text": "…"}.${json && `</think>${json}`}` }),
  },
  "llama.cpp, with no system role": {
    ...llamaCpp,
    refuses: (sent) => hasSystem(sent) && { ...refuse("System role not supported"), status: 500 },
    keeps: { response_format: { type: "json_schema" } },
  },
  "vLLM, with no system role": {
    provider: "vllm",
    refuses(sent) {
      if (hasSystem(sent))
        return flat("Conversation roles must alternate user/assistant/user/assistant/...");
      if (sent.messages[0].content.length / 4 + sent.max_tokens > 4_096)
        return flat("This model's maximum context length is 4096 tokens.");
    },
    thinks: 900,
    pages: { "/v1/models": () => list({ max_model_len: 4_096 }) },
    context: "4,096",
  },
  "a server that explains nothing": {
    refuses: (sent) => (hasSystem(sent) || "store" in sent) && { status: 400, body: "" },
    keeps: { reasoning_effort: "none", temperature: 0.7, response_format: { type: "json_schema" } },
  },
  "a server with a low limit on replies": {
    refuses: (sent) =>
      (sent.reasoning_effort || sent.max_tokens > 4_096) && refuse("Invalid request"),
    thinks: 3_800,
  },
  "a server with a website at its root": {
    given: "",
    elsewhere: { headers: { "content-type": "text/html" }, body: "<!doctype html><h1>Chat</h1>" },
  },
};

/** Starts an imitation. `form` is what an admin would enter for it. */
export async function imitate(habits) {
  const { provider, path = "/v1", given = path, pages = {}, thinks = 0 } = habits;
  const {
    wrap = (content) => ({ content }),
    elsewhere = { status: 404, body: "404 page not found" },
  } = habits;
  const server = await startModelServer(
    (sent, _count, { req }) => {
      if (req.url !== `${path}/chat/completions`) return elsewhere;
      if (req.headers.authorization !== `Bearer ${apiKey}`) return { status: 401, body: {} };
      const refusal = habits.refuses?.(sent);
      if (refusal) return refusal;
      const spent = (habits.cap?.(sent) ?? sent.max_tokens ?? sent.max_completion_tokens) <= thinks;
      const message = wrap(spent ? "" : write(sent, !habits.ignoresSchema));
      return { body: completion(null, { message, finish_reason: spent ? "length" : "stop" }) };
    },
    ({ url, headers }) => {
      const body = pages[url.split("?")[0]]?.(headers);
      return body ? { body } : elsewhere;
    },
  );
  onTestFinished(server.close);
  const baseUrl = new URL(server.url).origin + given;
  return { ...server, form: { provider, baseUrl, apiKey, model: "the-model" } };
}
