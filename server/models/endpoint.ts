import type { Config } from "@/server/platform/config";
import type { Server } from "./providers";

/** Dollars a million tokens. */
export interface Prices {
  inputPrice: number;
  outputPrice: number;
  /** For input that is read from, or written to, the server's cache. The input price if absent. */
  cacheReadPrice?: number;
  cacheWritePrice?: number;
  /** Both prices were given as zero, as for a model on one's own computer. */
  free?: boolean;
}

export interface Endpoint extends Server, Prices {
  model: string;
  /** The server is asked if this is absent. */
  contextTokens?: number;
  concurrency: number;
}

/** No model's context is larger, so no honest count of tokens is either. */
export const mostTokens = 2_000_000;

const defaultModel = "gpt-6-luna";
const defaultModelPrices: Prices = {
  inputPrice: 0.1,
  outputPrice: 0.5,
  cacheReadPrice: 0.01,
  cacheWritePrice: 0.125,
};

export const noPrices: Prices = { inputPrice: 0, outputPrice: 0 };

/** Without prices a model's cost is unknown, which is not the same as nothing. */
export function isPriced({ inputPrice, outputPrice, free = false }: Prices): boolean {
  return free || inputPrice + outputPrice > 0;
}

export function completeEndpoint(given: Partial<Endpoint>): Endpoint {
  const { baseUrl, provider, apiKey, contextTokens, model = defaultModel } = given;
  const known: Partial<Prices> = model === defaultModel ? defaultModelPrices : {};
  // The built-in prices of cached input would be wrong beside someone's own price of input.
  const knownCache = given.inputPrice === undefined ? known : {};
  return {
    baseUrl,
    provider,
    apiKey,
    model,
    contextTokens,
    concurrency: given.concurrency ?? 16,
    inputPrice: given.inputPrice ?? known.inputPrice ?? 0,
    outputPrice: given.outputPrice ?? known.outputPrice ?? 0,
    cacheReadPrice: given.cacheReadPrice ?? knownCache.cacheReadPrice,
    cacheWritePrice: given.cacheWritePrice ?? knownCache.cacheWritePrice,
    free: given.inputPrice === 0 && given.outputPrice === 0,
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
    cacheReadPrice: config.MODEL_CACHE_READ_PRICE,
    cacheWritePrice: config.MODEL_CACHE_WRITE_PRICE,
  });
}
