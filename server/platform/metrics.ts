import type { RequestListener } from "node:http";
import type pg from "pg";
import { Counter, Histogram, Registry } from "prom-client";
import type { TurnRecord } from "@/core/room/turn";

const registry = new Registry();
const registers = [registry];

export const metrics = {
  delivery: new Histogram({
    name: "milliner_delivery_seconds",
    help: "From a command's arrival until it is stored and sent to this node's browsers",
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    registers,
  }),
  lateness: new Histogram({
    name: "milliner_turn_lateness_seconds",
    help: "How long after its due time a facilitator's turn began",
    buckets: [0.01, 0.1, 1, 5, 30],
    registers,
  }),
  modelErrors: new Counter({
    name: "milliner_model_errors_total",
    help: "Model calls that failed, by cause",
    labelNames: ["cause"],
    registers,
  }),
};

export function countTurn({ lateMs, calls }: TurnRecord): void {
  metrics.lateness.observe(lateMs / 1000);
  for (const { cause } of calls) if (cause) metrics.modelErrors.inc({ cause });
}

/** Answers /metrics for Prometheus, and anything else as a health check, which a worker has no other way to. */
export function serveMetrics(pool: pg.Pool): RequestListener {
  return async ({ url }, response) => {
    if (url === "/metrics") {
      response.setHeader("content-type", registry.contentType).end(await registry.metrics());
      return;
    }
    const status = await pool.query("SELECT 1").then(
      () => 200,
      () => 503,
    );
    response.writeHead(status).end();
  };
}
