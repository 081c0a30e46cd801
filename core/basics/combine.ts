const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const hasParts = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** Lays my changes to `base` over theirs. Where both changed the same thing, mine stands. */
export function combine(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (same(base, mine)) return theirs;
  if (!hasParts(base) || !hasParts(mine) || !hasParts(theirs)) return mine;
  // Items of a list have no identity, so a list that both changed cannot be matched item by item.
  if (Array.isArray(mine)) return mine;
  const keys = Object.keys({ ...theirs, ...mine });
  return Object.fromEntries(keys.map((key) => [key, combine(base[key], mine[key], theirs[key])]));
}
