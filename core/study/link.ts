import type { Design } from "./design";
import { prolificQuery } from "./prolific";

type Source = Design["recruit"]["source"];

/** What a recruiter fills in for each person whom it sends. */
const placeholders: Partial<Record<Source, string>> = {
  prolific: prolificQuery,
  sona: "?survey_code=%SURVEY_CODE%",
};

/** The address to give to participants, or to whoever recruits them. */
export function studyLink(origin: string, code: string, source: Source): string {
  return `${origin}/s/${code}${placeholders[source] ?? ""}`;
}

/** A query's or a form's fields. */
type Fields = Iterable<[name: string, value: string]>;

/** The first field with one of these names, in either case, that is not empty. */
export function valueIn(fields: Fields, ...names: string[]): string | undefined {
  return [...fields].find(([name, text]) => text && names.includes(name.toLowerCase()))?.[1];
}

/** A Prolific or SONA id, or a lab seat's code. */
export function idIn(fields: Fields): string | undefined {
  return valueIn(fields, "prolific_pid", "survey_code", "seat", "id");
}

/** Like `idIn`, for a link, where a placeholder that no recruiter has filled in is no id. */
export function idInLink(query: Fields): string | undefined {
  const id = idIn(query);
  return id?.includes("%") ? undefined : id;
}
