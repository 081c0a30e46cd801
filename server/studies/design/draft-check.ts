import { type Outcome, type Problem, problemsIn, problemText, refuse } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import { pathText } from "@/core/basics/paths";
import type { Design } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import { designSchema, problemsBetween } from "@/server/studies/read-design";
import { impossibleIn } from "./impossible";
import { type Mended, withStandIns } from "./stand-ins";
import { draftTreatments } from "./treatments";

interface CheckedDraft {
  /** The design, or everything that keeps it from being saved. */
  verdict: Outcome<Design>;
  /** The design, if its steps can be planned. Some that cannot be saved can still be previewed. */
  plannable?: Design;
}

async function problemsBeyond(
  library: Library,
  design: Design,
  between: Problem[],
): Promise<Problem[]> {
  const treatments = await draftTreatments(library, design);
  return [
    ...between,
    ...(treatments.ok ? [] : problemsIn(treatments)),
    ...impossibleIn(design, treatments.ok ? treatments.value : undefined),
  ];
}

/** The problems of a design that has a stand-in for each wrong value, apart from the stand-ins' own. */
async function problemsWith(
  library: Library,
  { design, input, replaced }: Mended,
): Promise<Problem[]> {
  const within = parse(designSchema, input);
  const found = [
    ...(within.ok ? [] : problemsIn(within)),
    ...(await problemsBeyond(library, design, problemsBetween(design))),
  ];
  const madeUp = new Set(replaced.map(pathText));
  return found.filter(
    ({ path }) => !path.some((_, at) => madeUp.has(pathText(path.slice(0, at + 1)))),
  );
}

/** What else is wrong, whatever the wrong values become: a problem counts if it shows with stand-ins from both ends. */
async function hiddenProblems(library: Library, input: unknown): Promise<Problem[]> {
  const low = withStandIns(input, "low");
  const found = low ? await problemsWith(library, low) : [];
  if (found.length === 0 || low?.replaced.length === 0) return found;
  const high = withStandIns(input, "high");
  const confirmed = new Set((high ? await problemsWith(library, high) : []).map(problemText));
  return found.filter((problem) => confirmed.has(problemText(problem)));
}

/** Saving and the editor's preview share this check, so they list the same problems. */
export async function checkDraft(library: Library, input: Outcome<unknown>): Promise<CheckedDraft> {
  if (!input.ok) return { verdict: input };
  const parsed = parse(designSchema, input.value);
  if (!parsed.ok)
    return {
      verdict: refuse([...problemsIn(parsed), ...(await hiddenProblems(library, input.value))]),
    };
  const between = problemsBetween(parsed.value);
  const problems = await problemsBeyond(library, parsed.value, between);
  return {
    verdict: problems.length > 0 ? refuse(problems) : parsed,
    plannable: between.length > 0 ? undefined : parsed.value,
  };
}
