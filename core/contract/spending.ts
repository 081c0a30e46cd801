/** What a model can be called for. */
export const purposes = {
  turn: "Facilitators' turns",
  "group-step": "Group steps",
  person: "Simulated people",
  coding: "Coding ideas",
  report: "The report",
  masks: "Suggesting masks",
  preview: "Previews",
  comparison: "Comparisons",
  personas: "Proposing personas",
  test: "Connection tests",
  rehearsal: "Rehearsals",
} as const;

export type Purpose = keyof typeof purposes;

export interface Cost {
  calls: number;
  /** How many of the calls went to a model with no prices. `usd` leaves them out. */
  uncounted: number;
  usd: number;
}

/** What the meter has recorded, for a study or for the whole server. */
export interface Spending extends Cost {
  capUsd?: number;
  /** For a rehearsal: what its study and the other rehearsals have spent, which counts against the cap too. */
  elsewhereUsd?: number;
  rows: (Cost & { label: string; promptTokens: number; completionTokens: number })[];
}

/** A small amount keeps enough digits not to read as nothing. */
export function dollars(usd: number): string {
  const digits = usd > 0 && usd < 0.1 ? { maximumSignificantDigits: 2 } : {};
  const exact = usd.toLocaleString("en", { style: "currency", currency: "USD", ...digits });
  return exact.replace(/\.\d$/, "$&0");
}

export function costInWords({ calls, uncounted, usd }: Cost): string {
  if (calls === 0) return "No calls";
  if (uncounted === 0) return dollars(usd);
  return usd > 0 ? `${dollars(usd)}, and some not counted` : "Not counted";
}

export function atCap({
  usd,
  capUsd,
  elsewhereUsd = 0,
}: Pick<Spending, "usd" | "capUsd" | "elsewhereUsd">): boolean {
  return capUsd !== undefined && usd + elsewhereUsd >= capUsd;
}

/** What a researcher must know about a study's cap, if anything. */
export function capWarning(spending: Spending): string | undefined {
  if (spending.capUsd === undefined) return undefined;
  const cap = `The spending cap of ${dollars(spending.capUsd)}`;
  if (atCap(spending))
    return `${cap} has been reached, so no new group forms and no model is called. Discussions under way go on without one.`;
  if (spending.uncounted > 0)
    return `${cap} cannot be enforced, because a model with no prices was called. An admin can set them under Models.`;
  return undefined;
}
