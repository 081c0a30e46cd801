import type { Perform } from "./actions";

export type { ActionName, InputOf, ValueOf } from "./actions";
export type { Caller } from "./actions/action";

/** Next bundles its own copy of every module, so the running server is reached through a global. */
const shared = globalThis as { milliner?: Perform };

export function openBridge(running: Perform): void {
  shared.milliner = running;
}

/** All that pages can do: call an action. */
export const perform: Perform = (name, input, caller) => {
  if (!shared.milliner) throw new Error("The pages need Milliner's own server: run `npm start`");
  return shared.milliner(name, input, caller);
};
