import type { Config } from "@/server/platform/config";

export interface Endpoint {
  /** OpenAI's own service if absent. */
  baseUrl?: string;
  model: string;
  apiKey?: string;
  contextTokens: number;
  concurrency: number;
  /** Dollars a million tokens. */
  inputPrice: number;
  outputPrice: number;
}

const defaultModel = "gpt-6-luna";

export function isOpenAi(baseUrl: string | undefined): boolean {
  return !baseUrl || /\.(openai|azure)\.com$/.test(new URL(baseUrl).hostname);
}

export function completeEndpoint(given: Partial<Endpoint>): Endpoint {
  const { baseUrl, apiKey, model = defaultModel } = given;
  const priced = model === defaultModel;
  return {
    baseUrl,
    apiKey,
    model,
    // Ollama's smallest context is 4,096 tokens, and it drops what does not fit without a word.
    contextTokens: given.contextTokens ?? (isOpenAi(baseUrl) ? 32_768 : 4_096),
    concurrency: given.concurrency ?? 16,
    inputPrice: given.inputPrice ?? (priced ? 0.1 : 0),
    outputPrice: given.outputPrice ?? (priced ? 0.5 : 0),
  };
}

export function environmentEndpoint(config: Config): Endpoint | undefined {
  if (!config.OPENAI_API_KEY && !config.OPENAI_BASE_URL) return undefined;
  return completeEndpoint({
    baseUrl: config.OPENAI_BASE_URL,
    apiKey: config.OPENAI_API_KEY,
    model: config.OPENAI_MODEL,
    contextTokens: config.MODEL_CONTEXT_TOKENS,
    concurrency: config.MODEL_CONCURRENCY,
    inputPrice: config.MODEL_INPUT_PRICE,
    outputPrice: config.MODEL_OUTPUT_PRICE,
  });
}
