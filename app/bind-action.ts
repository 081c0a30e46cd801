import type { Outcome } from "@/core/basics/outcome";
import type { ActionName, InputOf, ValueOf } from "@/server/bridge";
import { act } from "./act";

/** Hands an action to a form or a button. The page gives part of its input, and the browser the rest. */
export function bindAction<Name extends ActionName>(
  name: Name,
  fixed: Partial<InputOf<Name>> = {},
): (values?: object) => Promise<Outcome<ValueOf<Name>>> {
  return act.bind(null, name, fixed) as never;
}
