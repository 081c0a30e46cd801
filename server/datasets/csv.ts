import { stringify } from "csv-stringify/sync";

export type Cell = string | number | boolean | null | undefined;

/** Tells Excel that the file is UTF-8. */
export const byteOrderMark = "\uFEFF";

/** What a spreadsheet would run as a formula, by OWASP's list, also behind spaces. A negative number is not one. */
const formula = /^(?:[\t\r\n]|(?!-\d+(?:\.\d+)?$)\s*[=+\-@＝＋－＠])/;

export function csvRows(rows: Cell[][]): string {
  return stringify(rows, {
    record_delimiter: "windows",
    quoted_match: /[\r\n;\t]|^'/,
    cast: { boolean: String, string: (text) => (formula.test(text) ? `'${text}` : text) },
  });
}

export function csvFile(header: string[], rows: Cell[][]): string {
  return byteOrderMark + csvRows([header, ...rows]);
}
