import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { columnKey, columnOf, readSheet } from "@/server/platform/spreadsheet";

export interface RosterEntry {
  name?: string;
  outsideId?: string;
  attributes: Record<string, string>;
}

const columns = {
  name: ["name", "fullname", "participantname", "studentname", "student", "participant"],
  first: ["firstname", "givenname", "forename"],
  last: ["lastname", "surname", "familyname"],
  id: ["id", "studentid", "participantid", "studentnumber", "email", "emailaddress"],
};

/** Reads a list of people. Columns other than a name or an id are attributes for grouping. */
export function readRoster(bytes: Uint8Array): Outcome<RosterEntry[]> {
  const identifying = Object.values(columns).flat();
  const sheet = readSheet(
    bytes,
    (cells) => columnOf(cells, identifying) >= 0,
    'a column named "name" or "id"',
  );
  if (!sheet.ok) return sheet;
  const { header, rows } = sheet.value;
  if (rows.length === 0) return fail("There is nobody below the header.");
  if (rows.length > limits.studyPlaces)
    return fail(`A roster can list ${limits.studyPlaces} people at most.`, "too-large");
  const keys = header.map(columnKey);
  const twice = header.find((_, index) => keys[index] && keys.indexOf(keys[index]) < index);
  if (twice) return fail(`Two columns are named "${twice}". Rename one.`);

  const at = Object.fromEntries(
    Object.entries(columns).map(([field, names]) => [field, columnOf(header, names)]),
  );
  const lineOfId = new Map<string, number>();
  const entries: RosterEntry[] = [];
  for (const { line, cells: raw } of rows) {
    const cells = raw.map((cell) => cell.normalize("NFC").replace(/\s+/g, " ").trim());
    if (cells.some((cell) => cell.length > 200))
      return fail(`Line ${line} has a cell of over 200 characters.`);
    const cell = (field: keyof typeof columns): string => cells[at[field] ?? -1] ?? "";
    const name = cell("name") || `${cell("first")} ${cell("last")}`.trim() || undefined;
    const outsideId = cell("id").toLowerCase() || undefined;
    if (!name && !outsideId) return fail(`Line ${line} has neither a name nor an id.`);
    if (outsideId && lineOfId.has(outsideId))
      return fail(`Line ${line} has the same id as line ${lineOfId.get(outsideId)}.`);
    if (outsideId) lineOfId.set(outsideId, line);
    const attributes = keys.flatMap((key, index) =>
      key && cells[index] && !identifying.includes(key) ? [[key, cells[index].toLowerCase()]] : [],
    );
    entries.push({ name, outsideId, attributes: Object.fromEntries(attributes) });
  }
  return succeed(entries);
}
