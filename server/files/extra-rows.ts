import { columnKey, columnOf } from "./columns";

/** Says why the row at an index holds no record, or nothing if it does. */
type Rule = (cells: string[], index: number) => string | false;

function qualtrics(header: string[], rows: string[][]): Rule {
  const importIds = rows.slice(0, 2).findIndex((cells) => /\{"ImportId":/i.test(cells.join()));
  const channel = columnOf(header, ["distributionchannel"]);
  return (cells, index) => {
    if (index < importIds) return "Qualtrics's row of question texts";
    if (index === importIds) return "Qualtrics's row of import ids";
    return columnKey(cells[channel] ?? "") === "preview" && "A preview of the Qualtrics survey";
  };
}

function canvas(header: string[]): Rule {
  const student = columnOf(header, ["student", "lastname"]);
  const firstName = columnOf(header, ["firstname"]);
  return (cells) => {
    if (student < 0) return false;
    const name = columnKey(`${cells[student] ?? ""}${cells[firstName] ?? ""}`);
    if (name === "pointspossible") return "Canvas's row of possible points";
    if (name === "studenttest" || name === "teststudent") return "Canvas's test student";
    const policy = !name && cells.some((cell) => /^(?:manual posting|muted)$/i.test(cell.trim()));
    return policy && "Canvas's row of posting policies";
  };
}

/** A label stands alone in the columns that say who someone is. */
function classroom(header: string[]): Rule {
  const who = ["lastname", "firstname", "emailaddress"].map((title) => columnOf(header, [title]));
  return (cells) =>
    !who.includes(-1) &&
    /^(?:points|date|classaverage)$/.test(columnKey(who.map((index) => cells[index]).join())) &&
    "Google Classroom's row of points, dates or averages";
}

/** Tables that were joined end to end repeat their header. */
function repeatedHeader(header: string[]): Rule {
  const keys = header.map(columnKey);
  const enough = Math.max(1, Math.min(2, keys.filter(Boolean).length));
  return (cells) =>
    cells.filter((cell, column) => keys[column] && keys[column] === columnKey(cell)).length >=
      enough && "It repeats the header";
}

/** The last rows may sum the table up, or close the fence that it was pasted in. */
function footer(rows: string[][]): Rule {
  const closing = /^\s*(?:(?:grand )?total:?|```)\s*$/i;
  const lastRecord = rows.findLastIndex(([first = ""]) => !closing.test(first));
  return (_, index) => index > lastRecord && "It closes the table";
}

/** For each row below a header, why it looks like no person and no post, if it does. */
export function reasonsToLeaveOut(header: string[], rows: string[][]): (string | undefined)[] {
  const rules = [
    qualtrics(header, rows),
    canvas(header),
    classroom(header),
    repeatedHeader(header),
    footer(rows),
  ];
  return rows.map(
    (cells, index) => rules.map((rule) => rule(cells, index)).find(Boolean) || undefined,
  );
}
