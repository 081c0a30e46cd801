import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from "fflate";
import { readSheet } from "read-excel-file/universal";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";

const mostParts = 1_000;
/** A piece grows a thousandfold at most, so unpacking stops soon after it passes the limit. */
const pieceBytes = 4_096;

const tooLarge = fail(
  "This workbook is too large once unpacked. Save only the sheet that you need, as CSV.",
  "too-large",
);

/** A zip's XML parts by name, unless they are too many or too large. The sizes that it declares are not trusted. */
function unpacked(bytes: Uint8Array): Map<string, string> | undefined {
  const parts = new Map<string, string>();
  let [count, size] = [0, 0];
  const zip = new Unzip((file) => {
    if (++count > mostParts || !/\.(?:xml|rels)$/.test(file.name)) return;
    const pieces: Uint8Array[] = [];
    file.ondata = (error, piece, isLast) => {
      if (error) throw error;
      size += piece.length;
      pieces.push(piece);
      if (isLast) parts.set(file.name, strFromU8(Buffer.concat(pieces)));
    };
    file.start();
  });
  zip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += pieceBytes) {
    zip.push(bytes.subarray(at, at + pieceBytes), at + pieceBytes >= bytes.length);
    if (size > limits.workbookBytes || count > mostParts) return undefined;
  }
  return parts;
}

/** Drops cells and rows that hold only a format. An error such as #N/A becomes text, or the reader would take it for an empty cell. */
function tidied(sheet: string): string {
  return sheet
    .replace(/<c\s[^<>]*\/>/g, "")
    .replace(/<row\s[^<>]*(?:\/>|><\/row>)/g, "")
    .replace(/<(?:\w+:)?c\s[^<>]*>/g, (tag) => tag.replace(' t="e"', ' t="str"'));
}

/** The reader fills in every cell up to the furthest one, so a tiny sheet can ask for billions. */
function isTooLarge(sheet: string): boolean {
  let [rows, columns] = [sheet.match(/<(?:[^\s<>:]+:)?row\b/g)?.length ?? 0, 1];
  for (const [, address = ""] of sheet.matchAll(/[\s"':]r\s*=\s*["']([^"']*)/g)) {
    const [, letters = "", row] = /^([A-Z]*)(\d+)$/.exec(address) ?? [];
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    rows = Math.max(rows, Number(row ?? Infinity));
    columns = Math.max(columns, column);
  }
  return rows > limits.uploadLines || rows * columns > limits.uploadItems;
}

/** A spreadsheet keeps 15 digits. A longer number has been rounded, and is written so that this shows. */
function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(?:T00:00:00)?\.\d+Z$/, "");
  if (typeof cell !== "number") return String(cell ?? "").replace(/[\r\n]+/g, " ");
  return cell >= 1e15 ? cell.toExponential(14) : String(Number(cell.toPrecision(15)));
}

/** The first sheet of an .xlsx file, as CSV with a line for each row. */
export async function workbookAsCsv(bytes: Uint8Array): Promise<Outcome<Uint8Array>> {
  try {
    const parts = unpacked(bytes);
    if (!parts) return tooLarge;
    const checked: Record<string, Uint8Array> = {};
    for (const [name, xml] of parts) {
      const isSheet = xml.includes("sheetData");
      const text = isSheet ? tidied(xml) : xml;
      if (isSheet && isTooLarge(text)) return tooLarge;
      checked[name] = strToU8(text);
    }
    const rows = await readSheet(new Blob([zipSync(checked, { level: 0 })]));
    // Many cells can share one long text, which the file holds only once.
    const chars = rows.flat().reduce<number>((sum, cell) => sum + String(cell ?? "").length, 0);
    if (chars > limits.uploadBytes) return tooLarge;
    const lines = rows.map((row) =>
      row.map((cell) => `"${cellText(cell).replaceAll('"', '""')}"`).join(),
    );
    return succeed(Buffer.from(`\uFEFF${lines.join("\n")}`));
  } catch {
    return fail("This is not a whole .xlsx workbook. Save the sheet as .xlsx or as CSV.");
  }
}
