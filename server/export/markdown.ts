/** Someone's words on one line, where they can neither break a table nor become HTML. */
export const cell = (text: string): string => text.replace(/\s+/g, " ").replace(/[|<\\]/g, "\\$&");

export function markdownTable(head: string[], rows: (string | number)[][]): string {
  return [head, head.map(() => "---"), ...rows]
    .map((row) => `| ${row.map((each) => cell(String(each))).join(" | ")} |`)
    .join("\n");
}

/** A list of the lines that are there. */
export function bullets(lines: (string | false | undefined)[]): string {
  return lines.flatMap((line) => (line ? `- ${cell(line)}` : [])).join("\n");
}
