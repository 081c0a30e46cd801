import { fail, succeed } from "@/core/basics/outcome";
import type { UploadChoices, UploadOutcome, UploadTable } from "@/core/contract/upload";
import { needsChoice } from "@/server/files/decode";
import { cellOf, keptRows, type TableFile } from "@/server/files/spreadsheet";
import { idKey } from "@/server/studies/outside-ids";
import { type PeopleLayout, readPeopleTable, tidy } from "./people-table";

type Field = "id" | "traits";

/** By outside id. Null is a value that has expired. */
export type Demographics = Map<string, { fields: Record<string, string | null>; revoked: boolean }>;

const layout: PeopleLayout<Field> = {
  fields: { id: ["participantid", "prolificpid"], traits: [] },
  needs: [["id"]],
  wanted: 'a column named "Participant id"',
  // These are about a submission, and not about a person.
  bookkeeping:
    /^(?:status|customstudy.*|(?:started|completed|reviewed|archived)(?:at|datetime)|timetaken|(?:completion|entered)code|totalapprovals)$/,
};

export const demographicFields = {
  id: { label: "Participant id" },
  traits: { label: "Join in", many: true },
};

const revocation = /^consent[ _]revoked$/i;
const expiry = /^data[ _]expired$/i;

export function openDemographics(
  file: TableFile,
  choices: UploadChoices,
): UploadOutcome<UploadTable<Field>> {
  return readPeopleTable(file, layout, choices);
}

/** Someone who made two submissions has two rows, which are read as one. An empty cell says nothing. */
export function demographicsIn(table: UploadTable<Field>): UploadOutcome<Demographics> {
  const rows = keptRows(table);
  if (!rows.ok) return rows;
  const { header, columns } = table;
  if (rows.value.length === 0) return fail("There is nobody below the header.");
  if (columns.traits.length === 0) return needsChoice("columns", "There is no column to join in.");
  const people: Demographics = new Map();
  for (const row of rows.value) {
    const id = idKey(tidy(cellOf(row, columns.id)));
    if (!id) return needsChoice("leaveOut", `Line ${row.line} has no participant id.`);
    const known = new Map(Object.entries(people.get(id)?.fields ?? {}));
    for (const index of columns.traits) {
      const field = tidy(header[index]?.replaceAll("_", " ")).toLowerCase();
      const value = tidy(row.cells[index]);
      if (value && known.get(field) !== null) known.set(field, expiry.test(value) ? null : value);
    }
    // Consent is revoked for the whole person, in whichever column the file says so.
    const revoked =
      people.get(id)?.revoked || row.cells.some((cell) => revocation.test(tidy(cell)));
    people.set(id, { fields: Object.fromEntries(known), revoked });
  }
  return succeed(people);
}
