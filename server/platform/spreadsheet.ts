import { detect } from "chardet";
import { parse } from "csv-parse/sync";
import iconv from "iconv-lite";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { storable } from "@/core/basics/text";

export interface Row {
  line: number;
  cells: string[];
}

export interface Sheet {
  header: string[];
  rows: Row[];
}

/** "Participant ID", "participant_id" and "PARTICIPANT-ID" are the same column. */
export function columnKey(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The first of these columns that the header has, or -1. */
export function columnOf(header: string[], names: string[]): number {
  const keys = header.map(columnKey);
  return names.map((name) => keys.indexOf(name)).find((index) => index >= 0) ?? -1;
}

const headerWithinLines = 20;
/** A last row that sums the table up, or closes the fence that it was pasted in. */
const footer = /^\s*(?:(?:grand )?total:?|```)\s*$/i;

function records(text: string, delimiter: string, to?: number): Row[] {
  const rows: Row[] = [];
  let line = 1;
  parse(text, {
    delimiter,
    to,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    on_record: (cells: string[], { lines }) => {
      if (cells.some((cell) => cell.trim())) rows.push({ line, cells });
      line = lines + 1;
      return null;
    },
  });
  return rows;
}

/** Reads a table as people save it: any usual separator, empty rows, and titles above the header. */
export function readSheet(
  bytes: Uint8Array,
  isHeader: (cells: string[]) => boolean,
  wanted: string,
): Outcome<Sheet> {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3) {
    return fail("This is a workbook. Save the sheet as CSV and try again.");
  }
  const text = storable(iconv.decode(Buffer.from(bytes), detect(bytes) ?? "utf-8"));
  const candidates = [",", ";", "\t", "|"].flatMap((delimiter) => {
    try {
      const top = records(text, delimiter, headerWithinLines);
      return top.filter(({ cells }) => isHeader(cells)).map((row) => ({ delimiter, ...row }));
    } catch {
      return [];
    }
  });
  const filled = ({ cells }: Row): number => cells.filter((cell) => cell.trim()).length;
  const [found] = candidates.sort((a, b) => filled(b) - filled(a) || a.line - b.line);
  try {
    const all = records(text, found?.delimiter ?? ",");
    if (!found)
      return fail(
        `No header was found in the first ${headerWithinLines} lines. It needs ${wanted}.`,
      );
    const header = found.cells.map((cell) => cell.trim());
    const rows = all.filter(({ line }) => line > found.line);
    while (footer.test(rows.at(-1)?.cells[0] ?? "")) rows.pop();
    const wide = rows.find(({ cells }) => cells.slice(header.length).some((cell) => cell.trim()));
    if (!wide) return succeed({ header, rows });
    return fail(
      `Line ${wide.line} has more cells than the header. Put quotes around text that holds a "${found.delimiter}".`,
    );
  } catch (error) {
    return fail(`The file is not valid CSV. ${(error as Error).message}.`);
  }
}
