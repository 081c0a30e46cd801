import type { PreviewedStep } from "@/core/contract/preview";
import type { Screen } from "@/core/contract/screens";
import { byFacilitator, type RoomEvent } from "@/core/room/events";
import { startedEvents } from "@/core/room/opening";
import type { Design } from "@/core/study/design";
import { sizeRange } from "@/core/study/group-size";
import { newMember } from "@/core/study/lifecycle/state";
import type { Plan, Step } from "@/core/study/plan";
import { roundOf, stepAfter, stepName, textNumbers } from "@/core/study/plan";
import type { Quote, Quoted } from "@/core/study/quotes";
import { quotesIn, withQuoted } from "@/core/study/quotes";
import type { Library } from "@/server/facilitation/library";
import { fixedPostsOf, setupFor } from "@/server/facilitation/treatment";
import { wordingIn } from "@/server/platform/language";
import { pseudonyms } from "@/server/rooms/create";
import { treatmentOf, withoutModel } from "@/server/studies/design/treatments";
import type { Study } from "@/server/studies/study";
import type { Viewer } from "./page-screen";
import { pageScreen, taskFor } from "./page-screen";
import { aboutStudy, lobbyScreen } from "./screens";

interface StepPreview extends PreviewedStep {
  /** A name for each cell, and the one that is shown. */
  cells: string[];
  cell: number;
  /** The viewer's place in the group, from 0, and how many places it has. */
  place: number;
  places: number;
  /** The steps that a group in this cell goes through. */
  steps: { step: number; name: string }[];
}

async function screenOf(
  design: Design,
  viewer: Viewer,
  step: Step | undefined,
  now: number,
): Promise<Screen> {
  const { plan } = viewer;
  switch (step?.kind) {
    case "consent":
      return { kind: "consent", text: design.consent, about: aboutStudy(design, plan, now) };
    case "page": {
      const { prompt, count = 0 } = step.page.groupStep ?? {};
      return pageScreen(
        viewer,
        step,
        textNumbers(prompt ? count : 0).map((number) => `[The model's text ${number}]`),
      );
    }
    case "lobby":
      return lobbyScreen(
        { design, plan, now, outages: [], serverOutages: [] },
        newMember("preview", now),
      );
    case "group":
      return { kind: "group", writing: false };
    case "discussion":
      return { kind: "discussion", task: await taskFor(viewer, step) };
    default:
      return {
        kind: "end",
        ending: "completed",
        debrief: withQuoted.markdown(design.debrief, await viewer.quotedIn([design.debrief])),
        code: design.recruit.codes.completed && "••••••",
      };
  }
}

/** Nobody has answered in a preview, so it says what would stand there. */
function described({ kind, name }: Quote, question: string): string {
  return {
    answer: `[Their answer to ${name}]`,
    group: `[The group's answers to ${name}]`,
    result: `[What the model wrote for ${name}]`,
    winner: `[The text that the group ranked first in ${name}]`,
    decision: "[The group's decision]",
    question,
  }[kind];
}

/** Cells with the same conditions differ in their topics. */
function cellNames({ cells }: Plan): string[] {
  const names = cells.map((cell) =>
    [...new Set(cell.map(({ condition }) => condition.name))].join(" → "),
  );
  return names.map((name, index) => {
    if (names.indexOf(name) === names.lastIndexOf(name)) return name;
    return `${name}, topic order ${index - names.indexOf(name) + 1}`;
  });
}

/** A step as someone in a cell would see it, or the next if that cell lacks it. Nothing is stored. */
export async function previewStep(
  library: Library,
  { design, plan }: Pick<Study, "design" | "plan">,
  asked: { step: number; cell: number; seat?: number },
): Promise<StepPreview> {
  const now = Date.now();
  const cell = Math.min(asked.cell, plan.cells.length - 1);
  const reached = (from: number): number => stepAfter(plan, from - 1, cell);
  const index = reached(asked.step);
  const step = plan.steps[index];
  const planned = step?.kind === "discussion" ? roundOf(plan, step, cell) : undefined;
  const place = Math.min(asked.seat ?? 0, sizeRange(design.groupSize).max - 1);
  const question = (roundOf(plan, step, cell) ?? plan.cells[cell]?.at(-1))?.task.question ?? "";
  const quotedIn = async (texts: string[]): Promise<Quoted> =>
    new Map(texts.flatMap(quotesIn).map((quote) => [quote.mark, [described(quote, question)]]));
  const screen = await screenOf(
    design,
    { plan, cell, place, seed: "preview", quotedIn },
    step,
    now,
  );
  const preview = {
    cells: cellNames(plan),
    cell,
    place,
    places: sizeRange(design.groupSize).max,
    seat: `seat${place}`,
    ...wordingIn(design.language),
    steps: [...plan.steps, undefined].flatMap((each, at) =>
      reached(at) === at ? { step: at, name: stepName(each) } : [],
    ),
    currentStep: {
      title: design.title,
      language: design.language,
      step: index,
      steps: plan.steps.length,
      screen,
      now,
    },
  };
  if (!planned) return preview;
  const asLaunched = await treatmentOf(library, design, planned.condition);
  const treatment = asLaunched.ok
    ? asLaunched
    : await treatmentOf(library, design, withoutModel(planned.condition));
  if (!treatment.ok) return preview;

  const setup = setupFor(treatment.value, {
    ...planned.condition,
    ...planned.task,
    expected: sizeRange(design.groupSize).max,
    language: design.language,
  });
  const events = [
    ...startedEvents(setup, pseudonyms(setup, "preview").slice(0, setup.expected), now),
    ...fixedPostsOf(treatment.value, setup).map(({ atMs, text }) => ({
      type: "posted",
      text,
      at: now + atMs,
      by: byFacilitator,
      voice: { agent: setup.agents[0]?.id, engine: "script" },
    })),
  ].map((event, index) => ({ ...event, seq: index + 1 }) as RoomEvent);
  return { ...preview, room: { epoch: 1, now, events } };
}
