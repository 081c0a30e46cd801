import { type Problem, problemAt } from "@/core/basics/outcome";
import type { Path } from "@/core/basics/paths";
import type { Design } from "@/core/study/design";
import type { DesignQuestion, Page } from "@/core/study/pages";
import { pageSections } from "@/core/study/plan";

export interface PlacedQuestion {
  section: (typeof pageSections)[number];
  path: Path;
  page: Page;
  question: DesignQuestion;
}

/** Every question of a design, in the order of a participant's way through it. */
export function questionsIn(design: Design): PlacedQuestion[] {
  return pageSections.flatMap((section) =>
    design[section].flatMap((page, place) =>
      page.questions.map((question, index) => ({
        section,
        path: [section, place, "questions", index],
        page,
        question,
      })),
    ),
  );
}

/** The choices that have a place on a question's scale, from the lowest. */
export function stepsOf({
  choices,
  unscored,
}: Pick<DesignQuestion, "choices" | "unscored">): string[] {
  return choices.filter((choice) => !unscored.includes(choice));
}

export interface ScaleItem {
  question: string;
  /** For a matrix. */
  row?: string;
  wording: string;
  reversed: boolean;
}

/** Several items that make one score. */
export interface Scale {
  name: string;
  steps: number;
  items: ScaleItem[];
}

function itemsOf(question: DesignQuestion): ScaleItem[] {
  const { name, title, type, rows, reversed, reversedRows } = question;
  if (type !== "matrix") return [{ question: name, wording: title, reversed }];
  return rows.map((row) => ({
    question: name,
    row,
    wording: row,
    reversed: reversedRows.includes(row),
  }));
}

export function scalesOf(design: Design): Scale[] {
  const scales = new Map<string, Scale>();
  for (const { question } of questionsIn(design)) {
    if (!question.scale) continue;
    const { scale: name } = question;
    const scale = scales.get(name) ?? { name, steps: stepsOf(question).length, items: [] };
    scales.set(name, scale);
    // Pages for different conditions may each have the same question.
    const isNew = (item: ScaleItem): boolean =>
      !scale.items.some((known) => known.question === item.question && known.row === item.row);
    scale.items.push(...itemsOf(question).filter(isNew));
  }
  return [...scales.values()];
}

/** Why the items of a scale could not be averaged. */
export function scaleProblems(design: Design): Problem[] {
  const items = questionsIn(design).filter(({ question }) => question.scale);
  return items.flatMap(({ section, path, question }) => {
    const first = items.find((other) => other.question.scale === question.scale) as PlacedQuestion;
    const steps = stepsOf(first.question).length;
    if (section !== first.section)
      return problemAt(
        [...path, "scale"],
        "Its other items are asked at another time. Give this one a scale of another name",
      );
    return stepsOf(question).length === steps
      ? []
      : problemAt(
          [...path, "scale"],
          `Its other items have ${steps} steps, and all must have the same number`,
        );
  });
}
