import { csvFormatValue } from "d3-dsv";

export type Cell = string | number | boolean | null | undefined;

/** Tells Excel that the file is UTF-8. */
export const byteOrderMark = "\uFEFF";

/** What a spreadsheet would run as a formula, by OWASP's list, also behind spaces. A number with a sign is not one. */
const formula = /^(?:[\t\r\n]|(?![-+]\d+(?:\.\d+)?$)\s*[=+\-@＝＋－＠])/;

function csvCell(cell: Cell): Cell {
  if (!cell || typeof cell !== "string") return cell;
  return csvFormatValue(formula.test(cell) ? `'${cell}` : cell);
}

export function csvRows(rows: Cell[][]): string {
  return rows
    .map(
      (row) => `${row.map(csvCell).join()}
`,
    )
    .join("");
}

export function csvFile(header: string[], rows: Cell[][]): string {
  return byteOrderMark + csvRows([header, ...rows]);
}
