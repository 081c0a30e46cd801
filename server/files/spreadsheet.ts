import { fail, succeed } from "@/core/basics/outcome";
import type {
  ShownTable,
  UploadChoices,
  UploadOutcome,
  UploadPreview,
  UploadProblem,
  UploadTable,
} from "@/core/contract/upload";
import { columnKey, columnOf } from "./columns";
import { decodeText, needsChoice } from "./decode";
import { type Grid, headerWithinLines, type IsHeader, type Row, readGrid } from "./grid";

import type { Sheet } from "./workbook";

export { columnKey, columnOf, type Row };

/** What one kind of table holds. */
export interface Layout<Field extends string> {
  /** The titles that each field's column may have, as `columnKey` gives them, the likeliest first. */
  fields: Record<Field, string[]>;
  /** The table must have a column for at least one field of each list. */
  needs: NoInfer<Field>[][];
  /** Completes "It needs", for someone whose file lacks those columns. */
  wanted: string;
  /** Improves on the columns that were guessed from titles alone. */
  refine?(guessed: Record<Field, number[]>, grid: Grid): Partial<Record<Field, number[]>>;
}

/** A header has the needed columns, under their usual titles or those that the person gave. */
export function headerTest<Field extends string>(
  { fields, needs }: Layout<Field>,
  { columns }: UploadChoices,
): IsHeader {
  const titles = (field: Field): string[] => [
    ...(columns?.[field] ?? []).filter((column) => typeof column === "string").map(columnKey),
    ...fields[field],
  ];
  return (cells) => needs.every((any) => columnOf(cells, any.flatMap(titles)) >= 0);
}

function noHeader(wanted: string, header: string[]): UploadProblem {
  return needsChoice(
    "columns",
    `No header that Milliner knows is in the first ${headerWithinLines} lines. It needs ${wanted}. The file seems to have: ${listed(header)}.`,
  );
}

const listed = (header: string[]): string => header.filter(Boolean).join(", ").slice(0, 300);

function chooseColumns<Field extends string>(
  grid: Grid,
  layout: Layout<Field>,
  chosen: UploadChoices["columns"] = {},
): Pick<UploadTable<Field>, "columns" | "problem"> {
  const { header } = grid;
  const fields = Object.keys(layout.fields) as Field[];
  const guess = (field: Field): number[] =>
    [columnOf(header, layout.fields[field])].filter((index) => index >= 0);
  const columns = Object.fromEntries(fields.map((f) => [f, guess(f)])) as Record<Field, number[]>;
  Object.assign(columns, layout.refine?.(columns, grid));
  const refuse = (error: string) => ({ columns, problem: needsChoice("columns", error) });

  for (const [name, given] of Object.entries(chosen)) {
    const field = fields.find((each) => each === name);
    if (!field) return refuse(`There is no field "${name}". The fields are: ${fields.join(", ")}.`);
    const indexes = given.map((column) => {
      if (typeof column === "number") return column;
      return header.includes(column)
        ? header.indexOf(column)
        : columnOf(header, [columnKey(column)]);
    });
    const absent = given.find((_, n) => header[indexes[n] as number] === undefined);
    if (absent !== undefined)
      return refuse(`There is no column "${absent}". The file has: ${listed(header)}.`);
    columns[field] = indexes;
  }
  if (!layout.needs.every((any) => any.some((field) => columns[field].length > 0)))
    return { columns, problem: noHeader(layout.wanted, header) };
  const keys = header.map(columnKey);
  const twice = fields
    .flatMap((field) => (chosen[field] ? [] : columns[field]))
    .find((index) => keys.lastIndexOf(keys[index] as string) > index);
  if (twice === undefined) return { columns };
  return refuse(`Two columns are named "${header[twice]}". Rename one, or choose between them.`);
}

/** Applies the person's choices of rows and columns to what was read, whatever its format. */
export function arrange<Field extends string>(
  grid: Grid,
  layout: Layout<Field>,
  choices: UploadChoices,
): UploadTable<Field> {
  const [leaveOut, keep] = [new Set(choices.leaveOut), new Set(choices.keep)];
  const rows = grid.rows.map((row) => ({
    ...row,
    leftOut: leaveOut.has(row.line) || (row.reason !== undefined && !keep.has(row.line)),
  }));
  const kept = rows.filter(({ leftOut }) => !leftOut);
  const { columns, problem } = chooseColumns({ ...grid, rows: kept }, layout, choices.columns);
  const wide = kept.find(({ cells }) => cells.slice(grid.header.length).some((c) => c.trim()));
  const spills =
    wide &&
    fail(
      `Line ${wide.line} has more cells than the header. Put quotes around text that holds the separator.`,
    );
  return { ...grid, rows, columns, problem: problem ?? spills };
}

/** A table as text, or a workbook's sheets. */
export type TableFile = Uint8Array | Sheet[];

/** Reads a table for a person to check. It is refused only if there is nothing to show. */
export function readTable<Field extends string>(
  file: TableFile,
  layout: Layout<Field>,
  choices: UploadChoices = {},
): UploadOutcome<UploadTable<Field>> {
  const isHeader = headerTest(layout, choices);
  const read = (text: string): UploadOutcome<UploadTable<Field>> => {
    const grid = readGrid(text, isHeader, choices.headerLine);
    return grid.ok ? succeed(arrange(grid.value, layout, choices)) : grid;
  };
  if (!Array.isArray(file)) {
    const text = decodeText(file, choices.encoding);
    return text.ok ? read(text.value) : text;
  }
  const sheet = chooseSheet(file, isHeader, choices.sheet);
  if (!sheet) return fail("The workbook is empty.");
  const table = read(sheet.csv);
  if (!table.ok) return table;
  const sheets = { names: file.map(({ name }) => name), shown: sheet.name };
  return succeed({ ...table.value, sheets, problem: sheet.doubt ?? table.value.problem });
}

/** The sheet that was chosen, or else the only one that has rows under a known header. */
function chooseSheet(
  sheets: Sheet[],
  isHeader: IsHeader,
  chosen?: string,
): (Sheet & { doubt?: UploadProblem }) | undefined {
  const holdsTable = ({ csv }: Sheet): boolean => {
    const top = readGrid(csv.split("\n", 2 * headerWithinLines).join("\n"), isHeader);
    return top.ok && isHeader(top.value.header) && top.value.rows.length > 0;
  };
  const fitting = sheets.filter(chosen === undefined ? holdsTable : ({ name }) => name === chosen);
  const first = fitting[0] ?? sheets[0];
  const names = (some: Sheet[]): string => listed(some.map(({ name }) => `"${name}"`));
  const doubt =
    fitting.length > 1
      ? `The sheets ${names(fitting)} each hold such a table. Choose one.`
      : chosen !== undefined &&
        fitting.length === 0 &&
        `There is no sheet "${chosen}". The workbook has: ${names(sheets)}.`;
  return first && { ...first, doubt: doubt ? needsChoice("sheet", doubt) : undefined };
}

/** The rows of a table that are to be used, or what keeps it from being used. */
export function keptRows({ rows, problem }: UploadTable): UploadOutcome<Row[]> {
  return problem ?? succeed(rows.filter(({ leftOut }) => !leftOut));
}

/** A field's text in a row. One that has several columns, as a date and a time, joins them. */
export function cellOf({ cells }: Row, columns: number[]): string {
  return columns.flatMap((index) => cells[index]?.trim() || []).join(" ");
}

/** Enough of a cell to recognise it. */
const shownChars = 120;

export function previewOf(
  { rowName, header, headerLine, columns, sheets, rows: whole }: UploadTable,
  fields: ShownTable["fields"],
  verdict: UploadPreview["verdict"],
): UploadPreview {
  const clip = (cell: string): string =>
    cell.length > shownChars ? `${cell.slice(0, shownChars).toWellFormed()}…` : cell;
  const rows = whole.map((row) => ({ ...row, cells: row.cells.map(clip) }));
  return { table: { rowName, header, headerLine, columns, sheets, rows, fields }, verdict };
}
