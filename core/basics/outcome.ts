/** What a person's request came to: a value, or a reason that they can act on. */
export type Outcome<T = undefined> = { ok: true; value: T } | Failure;
export type Failure = { ok: false; error: string };

export function succeed(): Outcome;
export function succeed<T>(value: T): Outcome<T>;
export function succeed(value?: unknown): Outcome<unknown> {
  return { ok: true, value };
}

export function fail(error: string): Failure {
  return { ok: false, error };
}
