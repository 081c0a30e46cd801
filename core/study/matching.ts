import type { Random } from "@/core/basics/random";
import { shuffled } from "@/core/basics/random";

export interface Candidate {
  id: string;
  /** Their answers and roster attributes, by name. */
  traits: Record<string, string | undefined>;
  /** They have waited so long that any group will do. */
  impatient: boolean;
}

interface Rules {
  mix: string[];
  match: string[];
}

const distinct = (group: Candidate[], name: string): number =>
  new Set(group.flatMap(({ traits }) => traits[name] ?? [])).size;

export function isMixed(group: Candidate[], { mix }: Rules): boolean {
  return group.length < 2 || mix.every((name) => distinct(group, name) > 1);
}

/** Builds a group around one person, adding whoever most mixes it and, among equals, waited longest. */
function around(
  first: Candidate,
  pool: Candidate[],
  size: number,
  rules: Rules,
): Candidate[] | undefined {
  const group = [first];
  const others = pool.filter(
    (each) =>
      each !== first && rules.match.every((name) => each.traits[name] === first.traits[name]),
  );
  if (others.length < size - 1) return undefined;
  while (group.length < size) {
    const unmet = rules.mix.filter((name) => distinct(group, name) < 2);
    const gain = (each: Candidate): number =>
      unmet.filter((name) => distinct([...group, each], name) > 1).length;
    const perfect = others.findIndex((each) => gain(each) === unmet.length);
    const best =
      perfect >= 0
        ? perfect
        : Math.max(
            0,
            others.findIndex((each) => gain(each) > 0),
          );
    group.push(...others.splice(best, 1));
  }
  return isMixed(group, rules) || first.impatient ? group : undefined;
}

/** Groups as many of the queue as the rules allow, those who came first first. */
export function matchGroups(queue: Candidate[], size: number, rules: Rules): Candidate[][] {
  const groups: Candidate[][] = [];
  const hopeless = new Set<string>();
  let pool = queue;
  for (const first of queue) {
    const kind = JSON.stringify([
      first.impatient,
      ...[...rules.mix, ...rules.match].map((name) => first.traits[name]),
    ]);
    if (hopeless.has(kind) || !pool.includes(first)) continue;
    const group = around(first, pool, size, rules);
    if (!group) hopeless.add(kind);
    else {
      groups.push(group);
      pool = pool.filter((each) => !group.includes(each));
    }
  }
  return groups;
}

/** Blocked assignment: the emptiest cell, in an order that is shuffled afresh for each block. */
export function nextCell(counts: number[], randomFor: (block: number) => Random): number {
  const least = Math.min(...counts);
  const order = shuffled([...counts.keys()], randomFor(least));
  return order.find((cell) => counts[cell] === least) as number;
}
