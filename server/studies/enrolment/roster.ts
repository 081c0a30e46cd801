import { limits } from "@/core/basics/limits";
import { fail, succeed } from "@/core/basics/outcome";
import type {
  UploadChoices,
  UploadOutcome,
  UploadPreview,
  UploadTable,
} from "@/core/contract/upload";
import { traitKey } from "@/core/study/matching";
import { needsChoice } from "@/server/files/decode";
import { cellOf, columnKey, keptRows, previewOf, type TableFile } from "@/server/files/spreadsheet";
import { idKey } from "@/server/studies/outside-ids";
import { personTitles } from "./identifying-columns";
import { listTraits, type PeopleLayout, readPeopleTable, tidy } from "./people-table";

export interface RosterEntry {
  name?: string;
  outsideId?: string;
  attributes: Record<string, string>;
}

type Field = keyof typeof personTitles | "traits";

const familyNameFirst = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Hangul}]+$/u;

const layout: PeopleLayout<Field> = {
  fields: { ...personTitles, traits: [] },
  needs: [["name", "first", "last", "id"]],
  wanted: 'a column named "name" or "id"',
  // An export keeps a column that nobody has filled in, such as Blackboard's student id.
  refine: (guessed, { header, rows }) => {
    const keys = header.map(columnKey);
    const firstFilled = (field: "name" | "id"): number[] => {
      const filled = personTitles[field]
        .map((title) => keys.indexOf(title))
        .find((index) => index >= 0 && rows.some(({ cells }) => cells[index]?.trim()));
      return filled === undefined ? guessed[field] : [filled];
    };
    return { name: firstFilled("name"), id: firstFilled("id") };
  },
  // What Qualtrics adds to each response.
  bookkeeping:
    /^(?:(?:start|end|recorded)date|progress|durationinseconds|finished|distributionchannel)$/,
};

const fields = {
  name: { label: "Name" },
  first: { label: "First name" },
  last: { label: "Last name" },
  id: { label: "Id" },
  traits: { label: "For grouping", many: true },
};

const mostCellChars = 200;
/** How a spreadsheet saves a long number that it has rounded, such as 1.23457E+11. */
const rounded = /^\d[.,]\d+e\+\d+$/i;

/** People are grouped on equal text, so "２", "2.0" and "2" must come to the same. */
function traitIn(cell: string | undefined): string {
  return traitKey(tidy(cell).normalize("NFKC")).replace(/^(-?\d+)[.,]00?$/, "$1");
}

function entriesOf(table: UploadTable<Field>): UploadOutcome<RosterEntry[]> {
  const rows = keptRows(table);
  if (!rows.ok) return rows;
  if (rows.value.length === 0) return fail("There is nobody below the header.");
  if (rows.value.length > limits.studyPlaces)
    return fail(`A roster can list ${limits.studyPlaces} people at most.`, "too-large");

  const { header, columns } = table;
  const lineOfId = new Map<string, number>();
  const entries: RosterEntry[] = [];
  for (const row of rows.value) {
    const refuse = (problem: string): UploadOutcome<never> =>
      needsChoice("leaveOut", `Line ${row.line} ${problem}`);
    const cell = (field: Field): string => tidy(cellOf(row, columns[field]));
    // Beside a column of first names, "Name" often holds only the last.
    const [first, whole] = [cell("first"), cell("name")];
    const parts = whole.includes(first) && whole !== "" ? [whole] : [first, cell("last") || whole];
    if (parts.every((part) => familyNameFirst.test(part))) parts.reverse();
    const name = parts.join(" ").trim() || undefined;
    const outsideId = cell("id") || undefined;
    const traits = columns.traits
      .map((index) => [columnKey(header[index] ?? ""), traitIn(row.cells[index])])
      .filter(([, value]) => value);
    const stored = [name, outsideId, ...traits.map(([, value]) => value)];
    if (stored.some((text = "") => text.length > mostCellChars))
      return refuse(`has a cell of over ${mostCellChars} characters.`);
    if (!name && !outsideId) return refuse("has neither a name nor an id.");
    if (outsideId && rounded.test(outsideId))
      return refuse(
        `has the id ${cell("id")}, which a spreadsheet has rounded. Format the column as text, and enter the ids again.`,
      );
    const key = idKey(outsideId);
    if (lineOfId.has(key)) return refuse(`has the same id as line ${lineOfId.get(key)}.`);
    if (key) lineOfId.set(key, row.line);
    entries.push({ name, outsideId, attributes: Object.fromEntries(traits) });
  }
  return succeed(entries);
}

/** Reads a list of people. Columns that do not identify them are attributes for grouping. */
export function readRoster(
  file: TableFile,
  choices: UploadChoices = {},
): UploadOutcome<RosterEntry[]> {
  const table = readPeopleTable(file, layout, choices);
  return table.ok ? entriesOf(table.value) : table;
}

export function rosterPreview(file: TableFile, choices: UploadChoices): UploadPreview {
  const table = readPeopleTable(file, layout, choices);
  if (!table.ok) return { verdict: table };
  const entries = entriesOf(table.value);
  if (!entries.ok) return previewOf(table.value, fields, entries);
  const [first] = entries.value;
  const summary = `People on the roster: ${entries.value.length}. The first is ${first?.name ?? first?.outsideId}. Columns for grouping: ${listTraits(table.value)}.`;
  return previewOf(table.value, fields, succeed(summary));
}
