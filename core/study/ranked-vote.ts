/**
 * Each item's rank, from 1, by Schulze's method: an item that a majority puts above each other
 * item comes first. A tie goes to the better sum of places, and items that still tie share a rank.
 */
export function groupRanks(items: string[], rankings: string[][]): number[] {
  const preferring = (a: string, b: string): number =>
    rankings.filter((ranking) => ranking.indexOf(a) < ranking.indexOf(b)).length;
  // The strength of the strongest chain of majorities from one item to another.
  const strength = new Map<string, number>();
  const from = (a: string, b: string): number => strength.get(`${a} ${b}`) ?? 0;
  for (const a of items)
    for (const b of items)
      if (preferring(a, b) > preferring(b, a)) strength.set(`${a} ${b}`, preferring(a, b));
  for (const via of items)
    for (const a of items)
      for (const b of items)
        strength.set(`${a} ${b}`, Math.max(from(a, b), Math.min(from(a, via), from(via, b))));

  const defeats = (a: string): number => items.filter((b) => from(b, a) > from(a, b)).length;
  const places = (a: string): number => rankings.reduce((sum, each) => sum + each.indexOf(a), 0);
  const above = (b: string, a: string): boolean =>
    (defeats(b) - defeats(a) || places(b) - places(a)) < 0;
  return items.map((a) => 1 + items.filter((b) => above(b, a)).length);
}
