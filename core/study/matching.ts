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
  seats?: { question: string; answers: string[] }[];
}

/** People are grouped on equal text, in which "Monday." is "monday". */
export const traitKey = (text: string): string => text.toLowerCase().replace(/(?<=\p{L})\.$/u, "");

/** The questions and roster columns on which groups are formed. */
export function traitNames({ mix, match, seats = [] }: Rules): string[] {
  return [...new Set([...mix, ...match, ...seats.map(({ question }) => question)])];
}

/**
 * Fills as many of the defined seats as these people can, earlier people first. Someone who has a
 * seat is moved to another that fits them if that makes room, and is never left without one.
 */
function fillSeats(people: Candidate[], { seats = [] }: Rules): Map<number, Candidate> {
  const taken = new Map<number, Candidate>();
  const seat = (person: Candidate, tried: Set<number>): boolean =>
    seats.some(({ question, answers }, place) => {
      if (tried.has(place) || !answers.some((each) => traitKey(each) === person.traits[question]))
        return false;
      tried.add(place);
      const holder = taken.get(place);
      if (holder && !seat(holder, tried)) return false;
      taken.set(place, person);
      return true;
    });
  for (const person of people) if (taken.size < seats.length) seat(person, new Set());
  return taken;
}

/** A group in the order of its seats. Those who have no defined seat keep their order. */
export function inSeatOrder(group: Candidate[], rules: Rules): Candidate[] {
  const taken = fillSeats(group, rules);
  const others = group.filter((person) => ![...taken.values()].includes(person));
  return group.map((_, place) => taken.get(place) ?? (others.shift() as Candidate));
}

const distinct = (group: Candidate[], name: string): number =>
  new Set(group.flatMap(({ traits }) => traits[name] ?? [])).size;

export function meetsRules(group: Candidate[], rules: Rules): boolean {
  const mixed = group.length < 2 || rules.mix.every((name) => distinct(group, name) > 1);
  return mixed && fillSeats(group, rules).size === (rules.seats?.length ?? 0);
}

/**
 * Builds a group around one person. It adds those who fill its seats, and then whoever most mixes
 * it and, among equals, waited longest.
 */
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
    const seated = fillSeats(group, rules).size;
    const fitting =
      seated < (rules.seats?.length ?? 0)
        ? others.filter((each) => fillSeats([...group, each], rules).size > seated)
        : [];
    const among = fitting.length > 0 ? fitting : others;
    const best =
      among.find((each) => gain(each) === unmet.length) ??
      among.find((each) => gain(each) > 0) ??
      among[0];
    group.push(...others.splice(others.indexOf(best as Candidate), 1));
  }
  return meetsRules(group, rules) || first.impatient ? group : undefined;
}

/** Groups as many of the queue as the rules allow, those who came first first. */
export function matchGroups(queue: Candidate[], size: number, rules: Rules): Candidate[][] {
  const groups: Candidate[][] = [];
  const hopeless = new Set<string>();
  let pool = queue;
  for (const first of queue) {
    const kind = JSON.stringify([
      first.impatient,
      ...traitNames(rules).map((name) => first.traits[name]),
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
export function nextCell(counts: readonly number[], randomFor: (block: number) => Random): number {
  const least = Math.min(...counts);
  const order = shuffled([...counts.keys()], randomFor(least));
  return order.find((cell) => counts[cell] === least) as number;
}
