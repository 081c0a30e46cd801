import type { z } from "zod";
import type { Outcome } from "@/core/basics/outcome";
import { asOutcome, plainWords } from "@/core/basics/parse";
import { tooDeep } from "@/server/platform/documents";
import * as accounts from "./accounts";
import type { Action, Caller } from "./action";
import * as amendments from "./amendments";
import * as approvals from "./approvals";
import * as classCodes from "./class-codes";
import * as classes from "./classes";
import * as comparisonResults from "./comparison-results";
import * as comparisons from "./comparisons";
import * as datasets from "./datasets";
import * as discussions from "./discussions";
import * as facilitators from "./facilitators";
import * as flags from "./flags";
import * as labels from "./labels";
import * as lastRound from "./last-round";
import * as models from "./models";
import * as monitor from "./monitor";
import * as nameDoubts from "./name-doubts";
import * as participants from "./participants";
import * as pay from "./pay";
import { noAccess } from "./permissions";
import * as pictures from "./pictures";
import * as planning from "./planning";
import * as preview from "./preview";
import * as programs from "./programs";
import * as prolific from "./prolific";
import * as recruitment from "./recruitment";
import * as report from "./report";
import * as results from "./results";
import * as scripting from "./scripting";
import * as seatMoves from "./seat-moves";
import * as seats from "./seats";
import * as server from "./server";
import type { Services } from "./services";
import * as slack from "./slack";
import * as studies from "./studies";
import * as tokens from "./tokens";

/** Everything that can be done. Each file named here exports actions and nothing else. */
export const actions = {
  ...accounts,
  ...programs,
  ...amendments,
  ...approvals,
  ...classCodes,
  ...classes,
  ...comparisonResults,
  ...comparisons,
  ...datasets,
  ...discussions,
  ...facilitators,
  ...flags,
  ...labels,
  ...lastRound,
  ...models,
  ...monitor,
  ...nameDoubts,
  ...participants,
  ...pay,
  ...pictures,
  ...planning,
  ...preview,
  ...prolific,
  ...recruitment,
  ...report,
  ...results,
  ...scripting,
  ...seatMoves,
  ...seats,
  ...server,
  ...slack,
  ...studies,
  ...tokens,
};

type Actions = typeof actions;
export type ActionName = keyof Actions;
export type InputOf<Name extends ActionName> = z.input<Actions[Name]["input"]>;
export type ValueOf<Name extends ActionName> = Extract<
  Awaited<ReturnType<Actions[Name]["run"]>>,
  { ok: true }
>["value"];

export type Perform = <Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
  caller: Caller,
) => Promise<Outcome<ValueOf<Name>>>;

/** Permission, then parsing, then the work, then the audit line. `begin` comes just before the work. */
async function carryOut(
  services: Services,
  { permission, input, run, audit, auditAttempt }: Action,
  given: unknown,
  caller: Caller,
  begin?: () => Promise<unknown>,
): Promise<Outcome<unknown>> {
  const granted = await permission(services, caller, { ...(given as object) });
  if (!granted.ok) return granted;
  const parsed = asOutcome(await input.safeParseAsync(given, { error: plainWords }));
  if (!parsed.ok) return parsed;
  const data = parsed.value;

  await begin?.();
  const { auditAs = {} } = granted.value;
  if (auditAttempt) await services.auditLog.add(auditAs, auditAttempt(data));
  const outcome = await run(services, data, { ...caller, ...granted.value });
  if (outcome.ok && typeof audit === "function") {
    const line = audit(data, outcome.value);
    const { what, ...subject } = typeof line === "string" ? { what: line } : line;
    await services.auditLog.add({ ...auditAs, ...subject }, what);
  }
  return outcome;
}

/** The one way to call an action. */
export function performer(services: Services): Perform {
  const perform = async (
    name: ActionName,
    input: unknown,
    caller: Caller,
  ): Promise<Outcome<unknown>> => {
    if (!Object.hasOwn(actions, name)) return noAccess;
    const wanted = actions[name] as unknown as Action;
    const { requestId, token = "" } = caller;
    // Input this deep cannot be hashed, and every action refuses it.
    if (!wanted.changes || !requestId || tooDeep(input, 100))
      return carryOut(services, wanted, input, caller);
    // A repeat is answered before its permission is checked, since the first may have deleted its subject.
    return services.receipts.once({ key: `${token} ${requestId}`, name, input }, (begin) =>
      carryOut(services, wanted, input, caller, begin),
    );
  };
  return perform as Perform;
}
