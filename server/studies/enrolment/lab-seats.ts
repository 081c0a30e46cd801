import { byKey } from "@/core/basics/collections";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { comparable } from "@/core/basics/text";
import type { Db, Tx } from "@/server/platform/database/database";
import type { Identity } from "@/server/platform/database/generated/client";
import { fingerprint, newId } from "@/server/platform/tokens";
import { forgottenHash, forgottenSeat } from "@/server/studies/forgotten";
import { holderOfId } from "@/server/studies/outside-ids";
import { withStudyLock } from "@/server/studies/study";
import type { RosterEntry } from "./roster";
import { holderOf, likelyCorrections, matchRoster } from "./roster-match";

interface LabSeat {
  id: string;
  seatCode: string;
  name?: string;
  outsideId?: string;
  /** What tells this person from another of the same name, if there is one and they have no id. */
  note?: string;
  taken: boolean;
}

interface RosterChanges {
  added: number;
  corrected: number;
  removed: number;
  /** People on the roster who have withdrawn, and got no new seat. */
  withdrawn: number;
}

/** What becomes of unused seats that a roster no longer lists. "replace" removes those with no likely correction. */
export const ifMissingChoices = ["keep", "replace", "remove"] as const;
type IfMissing = (typeof ifMissingChoices)[number];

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
      const { id, name, outsideId, seatCode, participantId } = row;
      const namesakes = (name && !outsideId && byName.get(comparable(name))) || [];
      return {
        id,
        seatCode: seatCode ?? "",
        name: name ?? undefined,
        outsideId: outsideId ?? undefined,
        note: namesakes.length > 1 ? noteFor(row, namesakes) : undefined,
        taken: participantId !== null,
      };
    });
  }

  async addBlank(studyId: string, count: number): Promise<Outcome<RosterChanges>> {
    if (!(Number.isInteger(count) && count > 0 && count <= limits.studyPlaces)) return tooMany;
    return this.addRoster(studyId, Array<RosterEntry>(count).fill({ attributes: {} }));
  }

  /** Says which unused seats a roster no longer lists, if there are any. */
  async missingFrom(studyId: string, roster: RosterEntry[]): Promise<string | undefined> {
    const { missing, fresh } = await compare(this.db, studyId, roster);
    if (missing.length === 0) return undefined;
    const likely = likelyCorrections(missing, fresh);
    const named = missing.map((seat) => {
      const row = likely.get(seat);
      return holderOf(seat) + (row ? ` (to be replaced by ${holderOf(row)}?)` : "");
    });
    return `Unused seats that are no longer on the roster: ${named.join("; ")}. Their cards go on working unless you choose to replace or remove them.`;
  }

  /** Someone who has a seat keeps it and its code, and gets the roster's present name and columns. */
  addRoster(
    studyId: string,
    roster: RosterEntry[],
    ifMissing: IfMissing = "keep",
  ): Promise<Outcome<RosterChanges>> {
    return withStudyLock(this.db, studyId, async (tx) => {
      const { seats, matched, missing, withdrawn, ...rows } = await compare(tx, studyId, roster);
      const replaced = likelyCorrections(ifMissing === "replace" ? missing : [], rows.fresh);
      for (const [seat, entry] of replaced) matched.push([entry, seat]);
      const seated = new Set(replaced.values());
      const fresh = rows.fresh.filter((entry) => !seated.has(entry));
      const removed = ifMissing === "keep" ? [] : missing.filter((seat) => !replaced.has(seat));
      if (seats - removed.length + fresh.length > limits.studyPlaces) return tooMany;

      await tx.identity.deleteMany({ where: { id: { in: removed.map(({ id }) => id) } } });
      const corrections = matched
        .map(([{ name, outsideId, attributes }, seat]) => ({
          seat,
          data: { name: name ?? seat.name, outsideId: outsideId ?? seat.outsideId, attributes },
        }))
        .filter(
          ({ seat: { name, outsideId, attributes }, data }) =>
            fingerprint(data) !== fingerprint({ name, outsideId, attributes }),
        );
      // A statement each, because this transaction holds the embedded database's only connection.
      const changed = corrections.map(({ seat, data }) => ({ ...data, id: seat.id }));
      await tx.$executeRaw`
        UPDATE identities SET name = next.name, "outsideId" = next."outsideId", attributes = next.attributes
        FROM json_populate_recordset(NULL::identities, ${JSON.stringify(changed)}::text::json) next
        WHERE identities.id = next.id`;
      const added = fresh.map((entry) => ({
        ...entry,
        id: newId(),
        seatCode: newId().slice(0, 8),
      }));
      await tx.$executeRaw`
        INSERT INTO identities (id, "studyId", "seatCode", name, "outsideId", attributes)
        SELECT id, ${studyId}, "seatCode", name, "outsideId", attributes
        FROM json_populate_recordset(NULL::identities, ${JSON.stringify(added)}::text::json)`;
      return succeed({
        added: fresh.length,
        corrected: corrections.length,
        removed: removed.length,
        withdrawn,
      });
    });
  }

  correct(studyId: string, id: string, name: string, givenId: string): Promise<Outcome> {
    return withStudyLock(this.db, studyId, async (tx) => {
      const holder = await holderOfId(tx, studyId, givenId);
      if (holder && holder.id !== id) return fail("Another seat has that id.", "conflict");
      const { count } = await tx.identity.updateMany({
        where: { id, studyId, seatCode: { not: null } },
        data: { name: name || null, outsideId: givenId || null },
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

interface Comparison {
  seats: number;
  matched: [RosterEntry, Identity][];
  /** Rows that need a seat, and how many get none because they withdrew. */
  fresh: RosterEntry[];
  withdrawn: number;
  /** Unused seats of people who are not on the roster. */
  missing: Identity[];
}

async function compare(tx: Tx, studyId: string, roster: RosterEntry[]): Promise<Comparison> {
  const seats = await tx.identity.findMany({ where: { studyId }, orderBy: { id: "asc" } });
  const forgotten = new Set(
    (await tx.forgotten.findMany({ where: { studyId } })).map(({ hash }) => hash),
  );
  const hasWithdrawn = ({ name, outsideId }: RosterEntry): boolean =>
    outsideId
      ? forgotten.has(forgottenHash(studyId, outsideId))
      : Boolean(name && forgotten.delete(forgottenSeat(studyId, name).hash));
  const { matched, unmatched } = matchRoster(roster, seats);
  const fresh = unmatched.filter((entry) => !hasWithdrawn(entry));
  const listed = new Set(matched.map(([, seat]) => seat));
  const missing = seats.filter(
    (seat) => !seat.participantId && holderOf(seat) && !listed.has(seat),
  );
  const withdrawn = unmatched.length - fresh.length;
  return { seats: seats.length, matched, fresh, withdrawn, missing };
}

/** A roster's columns are stored in lower case, for grouping. */
const capitalised = (text: string): string =>
  text.replace(/(?<=^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase());

/** Names the columns in which namesakes differ. */
function noteFor(seat: Identity, namesakes: Identity[]): string {
  const traitsOf = ({ attributes }: Identity) => attributes as Record<string, string>;
  const telling = Object.entries(traitsOf(seat))
    .filter(([column, value]) => namesakes.some((other) => traitsOf(other)[column] !== value))
    .map(([column, value]) => capitalised(`${column}: ${value}`));
  const place = `${namesakes.indexOf(seat) + 1} of ${namesakes.length} with this name`;
  return [...telling, place].join(" · ");
}
