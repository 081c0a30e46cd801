import { byKey } from "@/core/basics/collections";
import { comparable } from "@/core/basics/text";
import type { Identity } from "@/server/platform/database/generated/client";
import { fingerprint } from "@/server/platform/tokens";
import { idKey } from "@/server/studies/outside-ids";
import type { RosterEntry } from "./roster";

/** Pairs a roster's rows with seats: by id, or else by name, each seat once, so that namesakes stay apart. */
export function matchRoster(
  roster: RosterEntry[],
  seats: Identity[],
): { matched: [RosterEntry, Identity][]; unmatched: RosterEntry[] } {
  const byId = new Map(
    seats.flatMap((seat) => (seat.outsideId ? [[idKey(seat.outsideId), seat]] : [])),
  );
  const byName = byKey(seats, ({ name }) => comparable(name ?? ""));
  const paired = new Map<RosterEntry, Identity>();
  const used = new Set<Identity>();
  const pairBy = (find: (entry: RosterEntry) => Identity | undefined): void => {
    for (const entry of roster) {
      const seat = paired.has(entry) ? undefined : find(entry);
      if (seat) paired.set(entry, seat);
      if (seat) used.add(seat);
    }
  };
  const named = ({ name, outsideId }: RosterEntry): Identity[] =>
    ((name && byName.get(comparable(name))) || []).filter(
      (seat) => !used.has(seat) && !(outsideId && seat.outsideId),
    );
  pairBy(({ outsideId }) => byId.get(idKey(outsideId)));
  pairBy((entry) =>
    named(entry).find(
      ({ attributes }) => fingerprint(attributes) === fingerprint(entry.attributes),
    ),
  );
  pairBy((entry) => named(entry)[0]);
  return { matched: [...paired], unmatched: roster.filter((entry) => !paired.has(entry)) };
}

export const holderOf = ({ name, outsideId }: RosterEntry | Identity): string =>
  [name, outsideId].filter(Boolean).join(", ");

/** The share of the longer text that both have at their start and their end. */
function likeness(a: string, b: string): number {
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  return (start + end) / Math.max(a.length, b.length);
}

/** Pairs seats with the new rows that look like corrections of them, each row once. */
export function likelyCorrections(
  seats: Identity[],
  rows: RosterEntry[],
): Map<Identity, RosterEntry> {
  const free = new Map(rows.map((row) => [row, comparable(holderOf(row))]));
  const pairs = new Map<Identity, RosterEntry>();
  // The closest go first, so that someone who has really left does not take a corrected row.
  for (const least of [0.85, 0.7, 0.6]) {
    for (const seat of seats.filter((each) => !pairs.has(each))) {
      const holder = comparable(holderOf(seat));
      for (const [row, text] of free) {
        if (likeness(holder, text) < least) continue;
        pairs.set(seat, row);
        free.delete(row);
        break;
      }
    }
  }
  return pairs;
}
