import type { Path } from "./paths";

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const hasParts = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const sameIn =
  (field: string) =>
  (a: unknown, b: unknown): boolean =>
    hasParts(a) && hasParts(b) && a[field] !== undefined && a[field] === b[field];

/** An item's index in the original list or, for a new item, its JSON, so that one added by both sides appears once. */
type Identity = number | string;

/** The items of an edited list in their order, each by its identity. */
function identified(base: unknown[], edited: unknown[]): Map<Identity, unknown> {
  const found = edited.map(() => -1);
  const isFree = (place: number): boolean => place < base.length && !found.includes(place);
  for (const alike of [same, sameIn("name"), sameIn("title"), sameIn("question")])
    for (const [at, item] of edited.entries())
      if (found[at] === -1)
        found[at] = base.findIndex((old, place) => isFree(place) && alike(old, item));
  // If n unmatched items stand where n original items are missing, they are those items, rewritten.
  for (const at of edited.keys()) {
    if (found[at] !== -1 || found[at - 1] === -1) continue;
    const start = (found[at - 1] ?? -1) + 1;
    let [unknown, gap] = [0, 0];
    while (found[at + unknown] === -1) unknown++;
    while (isFree(start + gap)) gap++;
    if (unknown === gap) for (let each = 0; each < gap; each++) found[at + each] = start + each;
  }
  const items = new Map<Identity, unknown>();
  for (const [at, item] of edited.entries()) {
    let identity: Identity = found[at] === -1 ? JSON.stringify(item) : (found[at] as number);
    while (items.has(identity)) identity += " again";
    items.set(identity, item);
  }
  return items;
}

/** Merges two orders. `leading` is kept, and an item that only `other` has goes after its predecessor in `other`. */
function interleaved(leading: Identity[], other: Identity[]): Identity[] {
  const order = [...leading];
  for (const [at, identity] of other.entries())
    if (!order.includes(identity))
      order.splice(order.indexOf(other[at - 1] as Identity) + 1, 0, identity);
  return order;
}

export interface Combined {
  value: unknown;
  /** The paths that `mine` and `theirs` changed differently. `value` has `mine`'s version there. */
  clashes: Path[];
}

/**
 * Lays my changes to `base` over theirs. A list whose field is among `wholes` means something only as
 * a whole, so it clashes if both sides added, removed or moved items.
 */
export function combine(
  base: unknown,
  mine: unknown,
  theirs: unknown,
  wholes: string[] = [],
): Combined {
  const clashes: Path[] = [];

  function lists(was: unknown[], ownList: unknown[], otherList: unknown[], path: Path): unknown[] {
    const [own, other] = [identified(was, ownList), identified(was, otherList)];
    const [ownOrder, otherOrder, places] = [[...own.keys()], [...other.keys()], [...was.keys()]];
    const isWhole = wholes.includes(path.at(-1) as string);
    if (isWhole && !same(ownOrder, places) && !same(otherOrder, places)) {
      clashes.push(path);
      return ownList;
    }
    const shared = (order: Identity[]): Identity[] =>
      order.filter((each) => typeof each === "number" && own.has(each) && other.has(each));
    const moves = (order: Identity[]): boolean => !same(shared(order), shared(places));
    const edits = (side: typeof own, place: number): boolean =>
      side.has(place) && !same(side.get(place), was[place]);
    const removesAnEdit = places.some((place) =>
      own.has(place) ? !other.has(place) && edits(own, place) : edits(other, place),
    );
    const ordersDiffer = !same(shared(ownOrder), shared(otherOrder));
    if (removesAnEdit || (moves(ownOrder) && moves(otherOrder) && ordersDiffer)) clashes.push(path);

    const order =
      moves(otherOrder) && !moves(ownOrder)
        ? interleaved(otherOrder, ownOrder)
        : interleaved(ownOrder, otherOrder);
    return order
      .filter(
        (each) =>
          typeof each === "string" || (own.has(each) && (other.has(each) || edits(own, each))),
      )
      .map((each, at) =>
        typeof each === "number" && other.has(each)
          ? merged(was[each], own.get(each), other.get(each), [...path, at])
          : (own.has(each) ? own : other).get(each),
      );
  }

  function merged(was: unknown, own: unknown, other: unknown, path: Path): unknown {
    if (same(was, own)) return other;
    if (same(was, other) || same(own, other)) return own;
    if (Array.isArray(own) && Array.isArray(other))
      return lists(Array.isArray(was) ? was : [], own, other, path);
    if (hasParts(was) && hasParts(own) && hasParts(other)) {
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
