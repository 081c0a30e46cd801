import { parse } from "csv-parse/sync";
import { fail, succeed } from "@/core/basics/outcome";
import type { UploadOutcome, UploadRow, UploadTable } from "@/core/contract/upload";
import { needsChoice } from "./decode";
import { reasonsToLeaveOut } from "./extra-rows";

export type Row = Omit<UploadRow, "leftOut">;

/** A file of any format as rows under a header, before the person's choices of rows and columns. */
export interface Grid extends Pick<UploadTable, "rowName" | "header" | "headerLine"> {
  rows: Row[];
}

export type IsHeader = (cells: string[]) => boolean;

export const headerWithinLines = 20;

function records(text: string, delimiter: string, rows: Row[], to?: number): Row[] {
  let line = 1;
  parse(text, {
    delimiter,
    to,
    record_delimiter: "\n",
    relax_column_count: true,
    relax_quotes: true,
    raw: true,
    on_record: (read, { lines }) => {
      const { record: cells, raw } = read as unknown as { record: string[]; raw: string };
      // A stray quote is kept as text, but first it would swallow every row up to the next one.
      if (cells.some((cell) => /^".*\n/.test(cell)) && !raw.includes('"""'))
        throw new Error(`Line ${line} opens a quote that it does not close`);
      if (filled(cells) > 0) rows.push({ line, cells });
      line = lines + 1;
      return null;
    },
  });
  return rows;
}

const filled = (cells: string[]): number => cells.filter((cell) => cell.trim()).length;

interface Candidate extends Row {
  delimiter: string;
  /** How many of the top rows have as many cells as it has. */
  alike: number;
}

/** Each of the top rows, as each usual separator would split it. */
function candidates(text: string, to: number): Candidate[] {
  return [",", ";", "\t", "|"].flatMap((delimiter) => {
    const top: Row[] = [];
    try {
      records(text, delimiter, top, to);
    } catch {
      // The rows above a fault may still hold the header, and the full reading reports the fault.
    }
    const widths = new Map<number, number>();
    for (const { cells } of top) widths.set(cells.length, (widths.get(cells.length) ?? 0) + 1);
    return top.map((row) => ({ ...row, delimiter, alike: widths.get(row.cells.length) ?? 0 }));
  });
}

/** With no title that we know, it is the first row that is mostly filled and shaped like the rest. */
function likeliestHeader(rows: Candidate[], isHeader: IsHeader): Candidate | undefined {
  const [known] = rows
    .filter(({ cells }) => isHeader(cells))
    .sort((a, b) => filled(b.cells) - filled(a.cells) || a.line - b.line);
  const [shaped] = rows
    .filter(({ cells }) => cells.length > 1 && filled(cells) * 2 > cells.length)
    .sort((a, b) => b.alike - a.alike || a.line - b.line);
  return known ?? shaped ?? rows[0];
}

/** Reads a table as people save it: any usual separator, empty rows, and titles above the header. */
export function readGrid(
  text: string,
  isHeader: IsHeader,
  headerLine?: number,
): UploadOutcome<Grid> {
  if (!text.trim()) return fail("The file is empty.");
  const top = candidates(text, (headerLine ?? 0) + headerWithinLines);
  const found = likeliestHeader(
    top.filter(({ line }) => line === (headerLine ?? line)),
    isHeader,
  );
  try {
    const all = records(text, found?.delimiter ?? ",", []);
    if (!found) {
      const where = headerLine
        ? `on line ${headerLine}`
        : `in the first ${headerWithinLines} lines`;
      return needsChoice("headerLine", `There is no header ${where}.`);
    }
    const header = found.cells.map((cell) => cell.trim());
    const below = all.filter(({ line }) => line > found.line);
    const reasons = reasonsToLeaveOut(
      header,
      below.map(({ cells }) => cells),
    );
    const rows = below.map((row, index) => ({ ...row, reason: reasons[index] }));
    return succeed({ rowName: "Line", header, headerLine: found.line, rows });
  } catch (error) {
    return fail(`The file is not valid CSV. ${(error as Error).message}.`);
  }
}
