import type { Services } from "./actions/services";

export type { Account } from "./accounts/accounts";
export type { Access } from "./accounts/permissions";
export type { Study } from "./studies/context";
export type { Admitted, TurnedAway } from "./studies/enrolment";
export type { Services };

/** Next bundles its own copy of every module, so the running services are shared as a global. */
const shared = globalThis as { milliner?: Services };

export function provide(running: Services): void {
  shared.milliner = running;
}

export function services(): Services {
  if (!shared.milliner) throw new Error("The pages need Milliner's own server: run `npm start`");
  return shared.milliner;
}
