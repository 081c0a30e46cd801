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
