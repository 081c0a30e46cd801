import { type Problem, problemAt } from "@/core/basics/outcome";
import { pictureIdsIn } from "@/core/basics/pictures";
import type { Design } from "@/core/study/design";
import { textProblems, textsIn } from "@/core/study/design-texts";
import { sizeRange } from "@/core/study/group-size";
import { keyFaults } from "@/core/study/key-checks";
import { setupFor, type Treatment } from "@/server/facilitation/treatment";
import type { Pictures } from "@/server/files/pictures";

/**
 * What a design asks for that no group could do. It is checked on saving
 * and before a launch, and never on reading, so that every stored design still opens.
 */
export function impossibleIn(design: Design, treatments?: Map<string, Treatment>): Problem[] {
  const { conditions, dropout } = design;
  const groupSize = sizeRange(design.groupSize).max;
  const problems = conditions.flatMap((condition, index) => {
    const { name, minutes, ideaMinutes } = condition;
    const at = ["conditions", index];
    if (condition.skipDiscussion) return [];
    if (ideaMinutes && ideaMinutes > minutes)
      return problemAt(
        [...at, "ideaMinutes"],
        `The whole discussion lasts only ${minutes} minutes`,
      );
    const treatment = treatments?.get(name);
    if (!treatment) return [];
    const occasion = { ...condition, question: "", expected: groupSize };
    const setup = setupFor(treatment, occasion);
    const minute = (percent: number): number => Math.round(minutes * percent) / 100;
    const [converges, finalCall] = [setup.convergeAtPercent, setup.finalCallAtPercent].map(
      minute,
    ) as [number, number];
    if (converges <= finalCall) return [];
    return problemAt(
      [...at, ideaMinutes ? "ideaMinutes" : "facilitator"],
      `Ideas are gathered until minute ${converges}, but the final call comes at minute ${finalCall}`,
    );
  });
  // The default of two also stands in a study of one person, where it means that person.
  if (dropout.rule === "continue" && dropout.minimum > Math.max(groupSize, 2))
    problems.push(problemAt(["dropout", "minimum"], `A group has only ${groupSize}`));
  return [...problems, ...textProblems(design), ...keyFaults(design)];
}

/** At each text whose pictures cannot be shown or, if only their sum is too large, at every text that has one. */
export async function pictureProblems(pictures: Pictures, design: Design): Promise<Problem[]> {
  const overall = await pictures.problemWith(JSON.stringify(design));
  if (!overall) return [];
  const texts = textsIn(design).filter(([, text]) => pictureIdsIn(text).length > 0);
  const problems: Problem[] = [];
  for (const [path, text] of texts) {
    const own = await pictures.problemWith(text);
    if (own) problems.push(problemAt(path, own));
  }
  if (problems.length > 0) return problems;
  // A facilitator's settings are not among a design's texts.
  const paths = texts.length > 0 ? texts.map(([path]) => path) : [["conditions"]];
  return paths.map((path) => problemAt(path, overall));
}
