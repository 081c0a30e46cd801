import { limits } from "@/core/basics/limits";
import { fail, type Outcome, problemsIn, succeed } from "@/core/basics/outcome";
import { onlyShown } from "@/core/contract/form-fields";
import type { DraftPreview, PreviewWish } from "@/core/contract/preview";
import { applies, planOf, roundOf, type Step } from "@/core/study/plan";
import { taskOf } from "@/core/study/task";
import type { Library } from "@/server/facilitation/library";
import { asDocument } from "@/server/platform/documents";
import { checkDraft } from "@/server/studies/design/draft-check";
import { designForm, planWording } from "@/server/studies/read-design";
import type { Study } from "@/server/studies/study";
import { previewStep } from "./preview";

type Planned = Pick<Study, "design" | "plan">;

/** What saving would keep of an editor's value. */
export function asSaved(input: unknown): Outcome<unknown> {
  const file = asDocument(onlyShown(designForm, input).value);
  if (!file.ok) return file;
  const most = limits.designChars.toLocaleString("en");
  return file.value.length > limits.designChars
    ? fail(`The design is longer than ${most} characters.`, "too-large")
    : succeed(JSON.parse(file.value));
}

const partOf = (step: Step | undefined): string =>
  !step ? "debrief" : step.kind === "page" ? step.source : step.kind;

/** The first cell and step at which a group with this condition and topic comes to a part. */
function find(
  { design, plan }: Planned,
  wish: PreviewWish,
): { cell: number; step: number; condition: number } | undefined {
  const topic = design.topics[wish.topic ?? -1];
  const steps = [...[...plan.steps, undefined].entries()].filter(
    ([, step]) => partOf(step) === wish.part,
  );
  for (const [cell, rounds] of plan.cells.entries()) {
    for (const [index, step] of steps) {
      if (step && !applies(plan, step, cell)) continue;
      const round = roundOf(plan, step, cell);
      for (const { condition: given, task } of round ? [round] : rounds) {
        const condition = design.conditions.findIndex(({ name }) => name === given.name);
        const onTopic = !topic || (!given.topic && task.question === taskOf(topic).question);
        if (onTopic && condition === (wish.condition ?? condition))
          return { cell, step: index, condition };
      }
    }
  }
  // A topic with nothing to read is first seen in the room.
  return wish.part === "reading"
    ? find({ design, plan }, { ...wish, part: "discussion" })
    : undefined;
}

async function shownOf(
  library: Library,
  planned: Planned,
  wish: PreviewWish,
): Promise<DraftPreview["shown"]> {
  const found = find(planned, wish);
  if (!found) return { condition: wish.condition };
  const step = await previewStep(library, planned, { ...found, seat: wish.seat });
  return { step, condition: found.condition };
}

/** A part of the edited design, or of the study's own if nothing is edited. Nothing is stored. */
export async function previewOfDraft(
  library: Library,
  study: Planned,
  edited: unknown,
  wish: PreviewWish,
): Promise<DraftPreview> {
  if (edited === undefined) return { problems: [], shown: await shownOf(library, study, wish) };
  const { verdict, plannable: design } = await checkDraft(library, asSaved(edited));
  return {
    problems: verdict.ok ? [] : problemsIn(verdict),
    shown:
      design &&
      (await shownOf(library, { design, plan: planOf(design, planWording(design)) }, wish)),
  };
}
