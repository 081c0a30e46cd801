import type pg from "pg";
import { RateLimiterPostgres } from "rate-limiter-flexible";
import { sha256 } from "@/server/platform/tokens";

export const throttled = Symbol("throttled");

/** Limits failed guesses across all nodes. A success is given back, so a full lab is never locked out. */
export class Throttle {
  private readonly limiter: RateLimiterPostgres;

  constructor(pool: pg.Pool, name: string, failures: number) {
    this.limiter = new RateLimiterPostgres({
      storeClient: pool,
      storeType: "pool",
      tableName: "throttles",
      tableCreated: true,
      keyPrefix: name,
      points: failures,
      duration: 15 * 60,
    });
  }

  async attempt<T>(who: string, guess: () => Promise<T>): Promise<T | typeof throttled> {
    const key = sha256(who);
    try {
      await this.limiter.consume(key);
    } catch (refusal) {
      if (refusal instanceof Error) throw refusal;
      return throttled;
    }
    const result = await guess();
    if (result && result !== throttled) await this.limiter.reward(key);
    return result;
  }
}
