type Key = string | number;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const hasParts = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const nameOf = (item: unknown): unknown =>
  hasParts(item) ? (item.name ?? item.title ?? item.question) : undefined;

/** For each item of an edited list, its place in the original, or -1 if it is new. */
function origins(base: unknown[], edited: unknown[]): number[] {
  const found = edited.map(() => -1);
  const free = (): number[] => [...base.keys()].filter((place) => !found.includes(place));
  const sameName = (a: unknown, b: unknown): boolean =>
    nameOf(a) !== undefined && nameOf(a) === nameOf(b);
  for (const alike of [same, sameName])
    for (const [at, item] of edited.entries())
      if (found[at] === -1) found[at] = free().find((place) => alike(base[place], item)) ?? -1;
  // If as many are left on each side, they were rewritten where they stood.
  const left = free();
  const rewritten = left.length === found.filter((place) => place < 0).length;
  return found.map((place) => (place < 0 && rewritten ? (left.shift() as number) : place));
}

export interface Combined {
  value: unknown;
  /** The paths at which both made different changes. Mine stands there. */
  clashes: Key[][];
}

/** Lays my changes to `base` over theirs. */
export function combine(base: unknown, mine: unknown, theirs: unknown): Combined {
  const clashes: Key[][] = [];

  /** One side may have added, removed or moved items, as long as the other kept them in their places. */
  function lists(
    was: unknown[],
    own: unknown[],
    other: unknown[],
    path: Key[],
  ): unknown[] | undefined {
    const [ownFrom, otherFrom] = [origins(was, own), origins(was, other)];
    const inPlace = (from: number[]): boolean => same(from, [...was.keys()]);
    const ownLeads = inPlace(otherFrom);
    if (!ownLeads && !inPlace(ownFrom)) return undefined;
    const [leading, from, following] = ownLeads ? [own, ownFrom, other] : [other, otherFrom, own];
    const removesAnEdit = was.some(
      (item, place) => !from.includes(place) && !same(item, following[place]),
    );
    if (removesAnEdit) return undefined;
    return leading.map((item, at) => {
      const place = from[at] as number;
      if (place < 0) return item;
      return ownLeads
        ? merged(was[place], item, other[place], [...path, at])
        : merged(was[place], own[place], item, [...path, at]);
    });
  }

  function merged(was: unknown, own: unknown, other: unknown, path: Key[]): unknown {
    if (same(was, own)) return other;
    if (same(was, other) || same(own, other)) return own;
    if (Array.isArray(was) && Array.isArray(own) && Array.isArray(other)) {
      const both = lists(was, own, other, path);
      if (both) return both;
    } else if (hasParts(was) && hasParts(own) && hasParts(other)) {
      const keys = Object.keys({ ...other, ...own });
      return Object.fromEntries(
        keys.map((key) => [key, merged(was[key], own[key], other[key], [...path, key])]),
      );
    }
    clashes.push(path);
    return own;
  }

  return { value: merged(base, mine, theirs, []), clashes };
}
