import type { z } from "zod";
import { fail, type Outcome } from "@/core/basics/outcome";
import type { AuditSubject } from "@/server/accounts/audit-log";
import type { Config } from "@/server/platform/config";
import { localUrl } from "@/server/platform/urls";
import { onlyStorable } from "./inputs";
import type { Services } from "./services";

export type Progress = (done: number, total: number) => void;

/** Who is asking. Each door fills this in from what it knows. */
export interface Caller {
  /** Someone at the server's command line, who can read all of its data anyway. */
  operator?: boolean;
  cookies?: string | null;
  /** The secret of an API token, which stands in place of a sign-in. */
  token?: string;
  /** Their network address, by which wrong guesses are counted. */
  ip?: string;
  /** Their own id for this request. A repeat of a change with the same id gets the first result. */
  requestId?: string;
  /** The address by which they reached this server. */
  origin: string;
  onProgress?: Progress;
}

export function operatorAt(config: Config, onProgress?: Progress): Caller {
  return { operator: true, origin: localUrl(config), onProgress };
}

/** What a permission finds out about a caller whom it lets in. */
export interface Grant {
  auditAs?: AuditSubject;
  /** They came with a token that may change nothing. */
  readOnly?: boolean;
}

export const onlyReading = fail("This token is read-only. Use one with full access.", "read-only");

/** A permission is checked before the input is parsed, so that someone without access learns nothing from a refusal. */
export type Permission<G extends Grant> = (
  services: Services,
  caller: Caller,
  input: Record<string, unknown>,
) => Promise<Outcome<G>>;

/**
 * The reasons for which an action may leave no line in the audit log: it changes nothing and gives
 * out nothing that needs a record, the room's own log has it, `auditAttempt` wrote it, or it is not a researcher's act.
 */
export type Unaudited = "only-reads" | "in-room-log" | "in-attempt" | "not-research";

/** A line of the log. The longer form files it under another subject than the permission's. */
type AuditLine = string | (AuditSubject & { what: string });

type Describe<Schema extends z.ZodType, Value> = (
  input: z.output<Schema>,
  value: Value,
) => AuditLine;

/** One thing that someone can do. Pages, the API, commands and staff sockets have no other way into the server. */
export interface Action<
  Schema extends z.ZodType = z.ZodType,
  G extends Grant = Grant,
  Value = unknown,
> {
  input: Schema;
  permission: Permission<G>;
  run(services: Services, input: z.output<Schema>, who: G & Caller): Promise<Outcome<Value>>;
  /** The line is written once the action has succeeded. */
  audit: Unaudited | Describe<Schema, Value>;
  /** Whether it can change anything but the audit log. */
  changes: boolean;
  /** A line written beforehand, for an action that can change something, such as moving money, even if it then fails. */
  auditAttempt?(input: z.output<Schema>): string;
}

interface Definition<Schema extends z.ZodType, G extends Grant, Value>
  extends Omit<Action<Schema, G, Value>, "audit" | "changes"> {
  /** `givesOut` is the line of a download, which changes nothing and yet needs a record. */
  audit: Unaudited | Describe<Schema, Value> | { givesOut: Describe<Schema, Value> };
}

/**
 * Lets TypeScript infer an action's types from its parts, and keeps from it what cannot be stored.
 * An action counts as a change unless its `audit` says otherwise, and is then shut to read-only tokens.
 */
export function action<Schema extends z.ZodType, G extends Grant, Value>({
  audit,
  permission,
  ...definition
}: Definition<Schema, G, Value>): Action<Schema, G, Value> {
  const changes = audit !== "only-reads" && typeof audit !== "object";
  return {
    ...definition,
    changes,
    input: onlyStorable(definition.input),
    audit: typeof audit === "object" ? audit.givesOut : audit,
    async permission(...asked) {
      const granted = await permission(...asked);
      return changes && granted.ok && granted.value.readOnly ? onlyReading : granted;
    },
  };
}
