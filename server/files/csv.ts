export type Cell = string | number | boolean | null | undefined;

/** Tells Excel that the file is UTF-8. */
export const byteOrderMark = "\uFEFF";

/** What a spreadsheet would run as a formula, by OWASP's list, also behind spaces. A number with a sign is not one. */
const formula = /^(?:[\t\r\n]|(?![-+]\d+(?:\.\d+)?$)\s*[=+\-@＝＋－＠])/;

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return `${cell ?? ""}`;
  const text = formula.test(cell) ? `'${cell}` : cell;
  return /[",\n\r]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A large export spends a quarter of its time here, and adding to one string is quicker than `join`. */
export function csvRows(rows: Cell[][]): string {
  let text = "";
  for (const row of rows) {
    for (let column = 0; column < row.length; column++) {
      if (column > 0) text += ",";
      text += csvCell(row[column]);
    }
    text += "\n";
  }
  return text;
}

export function csvFile(header: string[], rows: Cell[][]): string {
  return byteOrderMark + csvRows([header, ...rows]);
}
