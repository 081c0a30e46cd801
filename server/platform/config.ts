import { resolve } from "node:path";
import { z } from "zod";
import { UserFault } from "./fault";

const whole = (min: number, max: number): z.ZodCoercedNumber => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error });
};
const webUrl = z.url({
  protocol: /^https?$/,
  error: "must be an address that starts with http:// or https://",
});
const price = z.coerce.number({ error: "must be a price in dollars" }).min(0, "cannot be negative");

const environment = z.object({
  PORT: whole(1, 65_535).default(3000),
  HOST: z.string().default("127.0.0.1"),
  PUBLIC_URL: webUrl.optional(),
  MILLINER_DATA: z.string().default("data"),
  MILLINER_SECRET: z.string().min(32, "must be at least 32 characters long").optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgres:// or postgresql://")
    .optional(),
  TRUST_PROXY: z.stringbool({ error: "must be true or false" }).default(false),
  LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], {
      error: "must be debug, info, warn, error or silent",
    })
    .default("warn"),
  METRICS_PORT: whole(1, 65_535).optional(),
  PROLIFIC_API_URL: webUrl.default("https://api.prolific.com/api/v1"),
  SLACK_APP_TOKEN: z.string().optional(),
  SLACK_BOT_TOKEN: z.string().optional(),
  SLACK_API_URL: webUrl.default("https://slack.com/api/"),
  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: webUrl.optional(),
  OPENAI_MODEL: z.string().optional(),
  MODEL_CONTEXT_TOKENS: whole(2_048, 2_000_000).optional(),
  MODEL_CONCURRENCY: whole(1, 10_000).optional(),
  MODEL_INPUT_PRICE: price.optional(),
  MODEL_OUTPUT_PRICE: price.optional(),
  MODEL_CACHE_READ_PRICE: price.optional(),
  MODEL_CACHE_WRITE_PRICE: price.optional(),
  JUDGE_BASE_URL: webUrl.optional(),
  JUDGE_API_KEY: z.string().optional(),
  JUDGE_CONTEXT_TOKENS: whole(2_048, 2_000_000).optional(),
  JUDGE_INPUT_PRICE: price.optional(),
  JUDGE_OUTPUT_PRICE: price.optional(),
});

/** How `milliner serve` was asked to let other devices in. */
export interface Reach {
  /** Listen on every network that this computer is on. */
  lan?: boolean;
  /** Its `url` is kept up to date, and is missing while the tunnel is down. */
  tunnel?: { url?: string };
}

export type Config = z.infer<typeof environment> & Reach;

export function readConfig(env: Record<string, string | undefined> = process.env): Config {
  const given = Object.entries(env).filter(([, value]) => value?.trim());
  const { data, error } = environment.safeParse(Object.fromEntries(given));
  if (error) throw new UserFault(error.issues.map((i) => `${i.path.join()} ${i.message}.`)[0]);
  return { ...data, MILLINER_DATA: resolve(data.MILLINER_DATA) };
}
