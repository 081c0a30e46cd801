import { succeed } from "@/core/basics/outcome";
import type { UploadChoices, UploadOutcome, UploadTable } from "@/core/contract/upload";
import { needsChoice } from "@/server/files/decode";
import { columnKey, type Layout, readTable, type TableFile } from "@/server/files/spreadsheet";
import { identifies } from "./identifying-columns";

/** A list of people, in which the field `traits` has the columns that describe them. */
export interface PeopleLayout<Field extends string> extends Layout<Field | "traits"> {
  /** Columns that are left unused unless they are chosen, by their `columnKey`. */
  bookkeeping: RegExp;
}

/** Caps a table's columns, since each is read down every row and a header can have thousands. */
const mostColumns = 1_000;

const formulaError = /^#(?:N\/A|DIV\/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|ERROR!|SPILL!)$/i;

/** Reads a roster or a demographic file. A column that identifies people is never one of the traits. */
export function readPeopleTable<Field extends string>(
  file: TableFile,
  layout: PeopleLayout<Field>,
  choices: UploadChoices,
): UploadOutcome<UploadTable<Field | "traits">> {
  const read = readTable(file, layout, choices);
  if (!read.ok) return read;
  const table = read.value;
  const { header, columns } = table;
  const keys = header.slice(0, mostColumns).map(columnKey);
  const used = Object.entries<number[]>(columns).flatMap(([field, some]) =>
    field === "traits" ? [] : some,
  );
  const isPrivate = (index: number): boolean => used.includes(index) || identifies(table, index);
  if (!choices.columns?.traits) {
    columns.traits = keys.flatMap((key, index) =>
      key && !layout.bookkeeping.test(key) && !isPrivate(index) ? index : [],
    );
  }
  const refuse = (error: string): UploadOutcome<typeof table> =>
    succeed({ ...table, problem: table.problem ?? needsChoice("columns", error) });
  const seen = new Set<string>();
  for (const index of columns.traits) {
    const key = keys[index];
    if (!key) return refuse(`Column ${index + 1} has no title. Give it one, or do not use it.`);
    if (seen.has(key))
      return refuse(`Two columns are named "${header[index]}". Rename one, or use only one.`);
    if (isPrivate(index))
      return refuse(
        `"${header[index]}" identifies people, so it can be used only as a name or an id.`,
      );
    seen.add(key);
  }
  for (const { line, cells } of table.rows.filter(({ leftOut }) => !leftOut)) {
    const index = [...used, ...columns.traits].find((each) => formulaError.test(tidy(cells[each])));
    if (index !== undefined)
      return refuse(
        `Line ${line} has a spreadsheet's error, ${tidy(cells[index])}, under "${header[index]}". Correct it, or leave the row or the column out.`,
      );
  }
  return read;
}

/** A cell's text as it is stored. */
export function tidy(cell = ""): string {
  return cell.normalize("NFC").replace(/\s+/g, " ").trim();
}

/** Names the traits, which in a wide table are out of sight. */
export function listTraits({ header, columns }: UploadTable<"traits">): string {
  return columns.traits.map((index) => header[index]).join(", ") || "none";
}
