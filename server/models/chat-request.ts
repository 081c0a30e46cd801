import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources";
import type { Endpoint } from "./endpoint";
import type { ModelRequest, Prompt } from "./model";
import { fullUrlOf, isOpenAi, providerOf, urlOf } from "./providers";

/** Something in a request that a server may refuse, and that the request can do without. */
export type Option =
  | "no-reasoning"
  | "low-reasoning"
  | "store"
  | "json-schema"
  | "json-object"
  | "system-role"
  | "long-replies"
  // A server may take one temperature and not another, so each value is an option of its own.
  | `temperature ${number}`
  | "usual-cap"
  | "address-as-given";

export interface Call extends Pick<ModelRequest, "schema" | "temperature" | "maxTokens"> {
  prompt: Prompt;
  /** The prompt without its description of the reply's form. */
  bare?: Prompt;
  /** Added to `maxTokens`, because a model that thinks spends its cap on that first. */
  thinkingTokens: number;
}

/** The largest cap that every known model accepts. */
const safeCap = 4_096;

/** The options that a call uses, given those refused. The ones that it can best spare come first. */
export function optionsFor(
  endpoint: Endpoint,
  { schema, temperature, maxTokens, thinkingTokens }: Omit<Call, "prompt">,
  refused: ReadonlySet<string>,
): Option[] {
  const firstOf = (wanted: unknown, ...choices: Option[]): Option[] =>
    wanted ? choices.filter((choice) => !refused.has(choice)).slice(0, 1) : [];
  return [
    ...firstOf(true, "no-reasoning", "low-reasoning"),
    ...firstOf(true, "store"),
    ...firstOf(maxTokens + thinkingTokens > safeCap, "long-replies"),
    ...firstOf(schema, "json-schema", "json-object"),
    ...firstOf(true, "system-role"),
    ...firstOf(temperature !== undefined, `temperature ${temperature ?? 0}`),
    ...firstOf(true, "usual-cap"),
    ...firstOf(urlOf(endpoint) !== fullUrlOf(endpoint), "address-as-given"),
  ];
}

export function requestBody(
  endpoint: Endpoint,
  { prompt: { system, user }, schema, temperature, maxTokens, thinkingTokens }: Call,
  options: Option[],
): ChatCompletionCreateParamsNonStreaming {
  const uses = (option: Option): boolean => options.includes(option);
  // Ollama ignores max_completion_tokens, and OpenAI's reasoning models refuse max_tokens.
  const cap = isOpenAi(endpoint) === uses("usual-cap") ? "max_completion_tokens" : "max_tokens";
  const setsTemperature = uses(`temperature ${temperature ?? 0}`);
  return {
    model: endpoint.model,
    messages: uses("system-role")
      ? [
          { role: "system", content: system },
          { role: "user", content: user },
        ]
      : [{ role: "user", content: `${system}\n\n${user}` }],
    [cap]: Math.min(maxTokens + thinkingTokens, uses("long-replies") ? Infinity : safeCap),
    ...(uses("no-reasoning") && { reasoning_effort: "none" }),
    ...(uses("low-reasoning") && { reasoning_effort: "low" }),
    ...(uses("store") && { store: false }),
    ...(setsTemperature && { temperature }),
    // Without this, OpenRouter may pass the call to a provider that ignores the temperature.
    ...(setsTemperature &&
      providerOf(endpoint) === "openrouter" && { provider: { require_parameters: true } }),
    ...(uses("json-object") && { response_format: { type: "json_object" } }),
    ...(uses("json-schema") && {
      response_format: {
        type: "json_schema",
        json_schema: { name: "reply", strict: true, schema },
      },
    }),
  };
}
