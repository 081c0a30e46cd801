import type pg from "pg";
import { logFault } from "@/server/platform/log";

/** A connection that breaks emits an error whether idle or in use, and would end the process. */
export function tolerateBreak(client: pg.ClientBase): void {
  client.on("error", logFault("A database connection broke"));
}

export function tolerant(pool: pg.Pool): pg.Pool {
  return pool.on("error", () => undefined).on("connect", tolerateBreak);
}
