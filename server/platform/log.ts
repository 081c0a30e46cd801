import pino from "pino";

/** Database and model errors can quote what people wrote, so only their kind and origin are kept. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack?.split("\n").filter((line) => /^\s+at .+:\d+:\d+\)?$/.test(line));
  return { type: error.name, code: (error as { code?: unknown }).code, stack: frames?.slice(0, 8) };
}

export const log = pino({ level: "warn", serializers: { err: describe } }, process.stderr);

/** Makes a `catch` handler for background work, which has nobody to return a fault to. */
export function logFault(message: string): (error: unknown) => void {
  return (err) => log.error({ err }, message);
}
