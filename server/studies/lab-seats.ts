import { byKey } from "@/core/basics/collections";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { comparable } from "@/core/basics/text";
import type { Db } from "@/server/platform/database/database";
import type { Identity } from "@/server/platform/database/generated/client";
import { fingerprint, newId } from "@/server/platform/tokens";
import { forgottenHash, forgottenSeat } from "./forgotten";
import type { RosterEntry } from "./roster";
import { withStudyLock } from "./study";

export interface LabSeat {
  id: string;
  seatCode: string;
  name?: string;
  outsideId?: string;
  /** What tells this person from another of the same name, if there is one and they have no id. */
  note?: string;
  taken: boolean;
}

export interface RosterChanges {
  added: number;
  corrected: number;
  /** People on the roster who have withdrawn, and got no new seat. */
  withdrawn: number;
}

const tooMany = fail(`A study can have from 1 to ${limits.studyPlaces} seats.`, "too-large");
const noSeat = fail("There is no such seat.", "not-found");

/** The seats of a lab study. Each has a code, and may have a person's name or id from a roster. */
export class LabSeats {
  constructor(private readonly db: Db) {}

  async list(studyId: string): Promise<LabSeat[]> {
    const rows = await this.db.identity.findMany({
      where: { studyId, seatCode: { not: null } },
      orderBy: [{ name: "asc" }, { id: "asc" }],
    });
    const byName = byKey(rows, ({ name }) => name && comparable(name));
    return rows.map((row) => {
      const { id, name, outsideId, seatCode, participantId, attributes } = row;
      const namesakes = (name && !outsideId && byName.get(comparable(name))) || [];
      const marks = [
        ...Object.values(attributes as object),
        `${namesakes.indexOf(row) + 1} of ${namesakes.length} with this name`,
      ];
      return {
        id,
        seatCode: seatCode ?? "",
        name: name ?? undefined,
        outsideId: outsideId ?? undefined,
        note: namesakes.length > 1 ? marks.join(", ") : undefined,
        taken: participantId !== null,
      };
    });
  }

  async addBlank(studyId: string, count: number): Promise<Outcome<RosterChanges>> {
    if (!(Number.isInteger(count) && count > 0 && count <= limits.studyPlaces)) return tooMany;
    return this.addRoster(studyId, Array<RosterEntry>(count).fill({ attributes: {} }));
  }

  /** Someone who has a seat keeps it and its code, and gets the roster's present name and columns. */
  addRoster(studyId: string, roster: RosterEntry[]): Promise<Outcome<RosterChanges>> {
    return withStudyLock(this.db, studyId, async (tx) => {
      const existing = await tx.identity.findMany({ where: { studyId }, orderBy: { id: "asc" } });
      const forgotten = new Set(
        (await tx.forgotten.findMany({ where: { studyId } })).map(({ hash }) => hash),
      );
      const hasWithdrawn = ({ name, outsideId }: RosterEntry): boolean =>
        outsideId
          ? forgotten.has(forgottenHash(studyId, outsideId))
          : Boolean(name && forgotten.delete(forgottenSeat(studyId, name).hash));
      const { matched, unmatched } = matchRoster(roster, existing);
      const fresh = unmatched.filter((entry) => !hasWithdrawn(entry));
      if (existing.length + fresh.length > limits.studyPlaces) return tooMany;

      const corrections = matched
        .map(([{ name, outsideId, attributes }, seat]) => ({
          seat,
          data: { name: name ?? seat.name, outsideId: outsideId ?? seat.outsideId, attributes },
        }))
        .filter(
          ({ seat: { name, outsideId, attributes }, data }) =>
            fingerprint(data) !== fingerprint({ name, outsideId, attributes }),
        );
      for (const { seat, data } of corrections)
        await tx.identity.updateMany({ where: { id: seat.id }, data });
      await tx.identity.createMany({
        data: fresh.map((entry) => ({
          ...entry,
          id: newId(),
          studyId,
          seatCode: newId().slice(0, 8),
        })),
      });
      return succeed({
        added: fresh.length,
        corrected: corrections.length,
        withdrawn: unmatched.length - fresh.length,
      });
    });
  }

  correct(studyId: string, id: string, name: string, givenId: string): Promise<Outcome> {
    const outsideId = givenId.toLowerCase() || null;
    return withStudyLock(this.db, studyId, async (tx) => {
      if (
        outsideId &&
        (await tx.identity.count({ where: { studyId, outsideId, id: { not: id } } }))
      )
        return fail("Another seat has that id.", "conflict");
      const { count } = await tx.identity.updateMany({
        where: { id, studyId, seatCode: { not: null } },
        data: { name: name || null, outsideId },
      });
      return count > 0 ? succeed() : noSeat;
    });
  }

  /** Removes one seat, or every seat, that has not been used. A used one goes only by withdrawal. */
  async remove(studyId: string, id?: string): Promise<Outcome<number>> {
    const where = { id, studyId, seatCode: { not: null }, participantId: null };
    const { count } = await withStudyLock(this.db, studyId, (tx) =>
      tx.identity.deleteMany({ where }),
    );
    return count > 0 || !id
      ? succeed(count)
      : fail("That seat has been used, or is gone already.", "conflict");
  }
}

/** Pairs a roster's rows with seats: by id, or else by name, each seat once, so that namesakes stay apart. */
function matchRoster(
  roster: RosterEntry[],
  seats: Identity[],
): { matched: [RosterEntry, Identity][]; unmatched: RosterEntry[] } {
  const byId = new Map(seats.flatMap((seat) => (seat.outsideId ? [[seat.outsideId, seat]] : [])));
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
  pairBy(({ outsideId }) => byId.get(outsideId ?? ""));
  pairBy((entry) =>
    named(entry).find(
      ({ attributes }) => fingerprint(attributes) === fingerprint(entry.attributes),
    ),
  );
  pairBy((entry) => named(entry)[0]);
  return { matched: [...paired], unmatched: roster.filter((entry) => !paired.has(entry)) };
}
