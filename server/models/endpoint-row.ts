import type { Endpoint as Row } from "@/server/platform/database/generated/client";
import type { Endpoint } from "./endpoint";
import { providerIds } from "./providers";

type Settings = Omit<Endpoint, "apiKey">;
type Columns = Pick<Row, keyof Settings>;

/** The column cannot be empty, so this stands for a context size that the server is to be asked for. */
const unset = 0;

export function toColumns(settings: Settings): Columns {
  const { model, concurrency, inputPrice, outputPrice, free = false } = settings;
  return {
    model,
    concurrency,
    inputPrice,
    outputPrice,
    free,
    baseUrl: settings.baseUrl ?? null,
    provider: settings.provider ?? null,
    contextTokens: settings.contextTokens ?? unset,
    cacheReadPrice: settings.cacheReadPrice ?? null,
    cacheWritePrice: settings.cacheWritePrice ?? null,
  };
}

export function fromColumns(row: Columns): Settings {
  const { model, concurrency, inputPrice, outputPrice, free } = row;
  return {
    model,
    concurrency,
    inputPrice,
    outputPrice,
    free,
    baseUrl: row.baseUrl ?? undefined,
    provider: providerIds.find((id) => id === row.provider),
    contextTokens: row.contextTokens === unset ? undefined : row.contextTokens,
    cacheReadPrice: row.cacheReadPrice ?? undefined,
    cacheWritePrice: row.cacheWritePrice ?? undefined,
  };
}
