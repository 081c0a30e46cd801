import { strFromU8, strToU8, zipSync } from "fflate";
import readSheets from "read-excel-file/universal";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { paddingFormats, withPadding } from "./padded-numbers";
import { unpacked } from "./zip";

export interface Sheet {
  name: string;
  /** It has a line for each row. */
  csv: string;
}

const tooLarge = fail(
  "This workbook is too large once unpacked. Save only the sheet that you need, as CSV.",
  "too-large",
);

/** Drops cells and rows that hold only a format. An error such as #N/A becomes text, or the reader would take it for an empty cell. */
function tidied(sheet: string): string {
  return sheet
    .replace(/<c\s[^<>]*\/>/g, "")
    .replace(/<row\s[^<>]*(?:\/>|><\/row>)/g, "")
    .replace(/<(?:\w+:)?c\s[^<>]*>/g, (tag) => tag.replace(' t="e"', ' t="str"'));
}

/** The reader fills in every cell up to the furthest one, so a tiny sheet can ask for billions. */
function cellsIn(sheet: string): number {
  let [rows, columns] = [sheet.match(/<(?:[^\s<>:]+:)?row\b/g)?.length ?? 0, 1];
  for (const [, reference = ""] of sheet.matchAll(/[\s"':]r\s*=\s*["']([^"']*)/g)) {
    const [, letters = "", row] = /^([A-Z]*)(\d+)$/.exec(reference) ?? [];
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    rows = Math.max(rows, Number(row ?? Infinity));
    columns = Math.max(columns, column);
  }
  return rows > limits.uploadLines ? Infinity : rows * columns;
}

/** A spreadsheet keeps 15 digits. A longer number has been rounded, and is written so that this shows. */
function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(?:T00:00:00)?\.\d+Z$/, "");
  if (typeof cell !== "number") return String(cell ?? "").replace(/[\r\n]+/g, " ");
  return cell >= 1e15 ? cell.toExponential(14) : String(Number(cell.toPrecision(15)));
}

/** Several entries of a workbook can name one sheet, so each is counted as the largest. */
function isTooLarge(sheets: string[], entries: number): boolean {
  const sizes = sheets.map((xml) =>
    Math.max(cellsIn(xml) / limits.uploadItems, xml.length / limits.unpackedBytes),
  );
  const largest = Math.max(0, ...sizes);
  return largest > 1 || largest * entries > 4 || entries > 200;
}

const csvLine = (row: unknown[]): string =>
  row.map((cell) => `"${cellText(cell).replaceAll('"', '""')}"`).join();

/** The sheets of an .xlsx file that hold anything. */
export async function sheetsOf(bytes: Uint8Array): Promise<Outcome<Sheet[]>> {
  try {
    const parts = unpacked(bytes, /\.(?:xml|rels)$/);
    if (!parts) return tooLarge;
    const textOf = (name: string): string => strFromU8(parts.get(name) ?? new Uint8Array());
    const formats = paddingFormats(textOf("xl/styles.xml"));
    const tidy = new Map<string, string>();
    for (const name of parts.keys()) {
      const xml = textOf(name);
      if (xml.includes("sheetData")) tidy.set(name, withPadding(tidied(xml), formats));
    }
    const entries = textOf("xl/workbook.xml").match(/<(?:[^\s<>:]+:)?sheet\b/g)?.length ?? 0;
    if (isTooLarge([...tidy.values()], entries)) return tooLarge;
    for (const [name, xml] of tidy) parts.set(name, strToU8(xml));
    const sheets = await readSheets(new Blob([zipSync(Object.fromEntries(parts), { level: 0 })]));
    // Many cells can share one long text, which the file holds only once.
    const cells = sheets.flatMap(({ data }) => data.flat());
    const chars = cells.reduce<number>((sum, cell) => sum + String(cell ?? "").length, 0);
    if (chars > limits.uploadBytes) return tooLarge;
    return succeed(
      sheets
        .filter(({ data }) => data.length > 0)
        .map(({ sheet, data }) => ({ name: sheet, csv: data.map(csvLine).join("\n") })),
    );
  } catch {
    return fail("This is not a whole .xlsx workbook. Save the sheet as .xlsx or as CSV.");
  }
}
