import type { Endpoint, Prices } from "./endpoint";
import { fullUrlOf, type Server } from "./providers";

/** A connection as it was when a study was launched. Its key is left out, so that one can be mended. */
export interface Pin extends Prices, Pick<Endpoint, "baseUrl" | "provider" | "contextTokens"> {
  /** For a researcher's own program. Only admins may see its URL, so this stands for it. */
  urlHash?: string;
}

/** By the connection's id, or by `programKey`. */
export type Pins = Record<string, Pin>;

export const programKey = (name: string): string => `address ${name}`;

export function pinOf(endpoint: Endpoint): Pin {
  const { baseUrl, provider, contextTokens, free } = endpoint;
  const { inputPrice, outputPrice, cacheReadPrice, cacheWritePrice } = endpoint;
  return {
    baseUrl,
    provider,
    contextTokens,
    inputPrice,
    outputPrice,
    cacheReadPrice,
    cacheWritePrice,
    free,
  };
}

export function sameServer(one: Server, other: Server): boolean {
  return fullUrlOf(one) === fullUrlOf(other);
}
