/** Why a request was refused, for a program. `docs/reference.md` explains each. */
export type RefusalCode =
  | "signed-out"
  | "no-access"
  | "read-only"
  | "invalid"
  | "not-found"
  | "conflict"
  | "too-large"
  | "throttled"
  | "not-ready"
  | "needs-model"
  | "model-failed"
  | "unavailable";

/** What a person's request came to: a value, or a reason that they can act on. */
export type Outcome<T = undefined> = { ok: true; value: T } | Failure;
export type Failure = { ok: false; code: RefusalCode; error: string };

export function succeed(): Outcome;
export function succeed<T>(value: T): Outcome<T>;
export function succeed(value?: unknown): Outcome<unknown> {
  return { ok: true, value };
}

/** Most refusals are of input that is wrong in itself, so that is the code unless one is given. */
export function fail(error: string, code: RefusalCode = "invalid"): Failure {
  return { ok: false, code, error };
}
