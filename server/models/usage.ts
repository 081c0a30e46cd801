import type { CompletionUsage } from "openai/resources";
import { isPriced, mostTokens, type Prices } from "./endpoint";
import type { Usage } from "./model";

/** Typical of English. It serves only where a server gives no count that can be believed. */
const charsPerToken = 4;

function believable(count: unknown): number | undefined {
  const tokens = Math.round(Number(count ?? Number.NaN));
  return tokens >= 0 && tokens <= mostTokens ? tokens : undefined;
}

/** What one completion used and cost, from the server's counts and the sizes of the two texts. */
export function readUsage(
  counts: Partial<CompletionUsage> | undefined,
  chars: { prompt: number; reply: number },
  prices: Prices,
): Usage {
  const counted = believable(counts?.prompt_tokens);
  const promptTokens = counted ?? Math.ceil(chars.prompt / charsPerToken);
  // Gemini bills thinking as output, and counts it only in the total.
  const beyondPrompt = (believable(counts?.total_tokens) ?? 0) - (counted ?? Infinity);
  const written = believable(counts?.completion_tokens) ?? Math.ceil(chars.reply / charsPerToken);
  const completionTokens = Math.max(written, beyondPrompt);

  const cache: { cached_tokens?: unknown; cache_write_tokens?: unknown } =
    counts?.prompt_tokens_details ?? {};
  const cacheReadTokens = Math.min(believable(cache.cached_tokens) ?? 0, promptTokens);
  const unread = promptTokens - cacheReadTokens;
  const cacheWriteTokens = Math.min(believable(cache.cache_write_tokens) ?? 0, unread);

  return atPrices({ promptTokens, completionTokens, cacheReadTokens, cacheWriteTokens }, prices);
}

export function atPrices(tokens: Omit<Usage, "costUsd">, prices: Prices): Usage {
  const { promptTokens, completionTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = tokens;
  const { inputPrice, outputPrice } = prices;
  const millionths =
    (promptTokens - cacheReadTokens - cacheWriteTokens) * inputPrice +
    cacheReadTokens * (prices.cacheReadPrice ?? inputPrice) +
    cacheWriteTokens * (prices.cacheWritePrice ?? inputPrice) +
    completionTokens * outputPrice;
  return { ...tokens, costUsd: millionths / 1e6, unpriced: !isPriced(prices) };
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    promptTokens: a.promptTokens + b.promptTokens,
    completionTokens: a.completionTokens + b.completionTokens,
    cacheReadTokens: (a.cacheReadTokens ?? 0) + (b.cacheReadTokens ?? 0),
    cacheWriteTokens: (a.cacheWriteTokens ?? 0) + (b.cacheWriteTokens ?? 0),
    costUsd: a.costUsd + b.costUsd,
    unpriced: Boolean(a.unpriced || b.unpriced),
  };
}
