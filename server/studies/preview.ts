import type { CatchUp } from "@/core/contract/protocol";
import type { CurrentStep, Screen } from "@/core/contract/screens";
import { byClock, type RoomEvent } from "@/core/room/events";
import type { Design } from "@/core/study/design";
import { newMember } from "@/core/study/lifecycle/state";
import type { Plan, Step } from "@/core/study/plan";
import { stepAfter, stepName } from "@/core/study/plan";
import type { Library } from "@/server/facilitation/library";
import { setupFor } from "@/server/facilitation/treatment";
import { pseudonyms } from "../rooms/create";
import { aboutStudy, lobbyScreen, pageScreen } from "./screens";
import type { Study } from "./study";
import { treatmentOf, withoutModel } from "./treatments";

export interface StepPreview {
  /** A name for each cell, and the one that is shown. */
  cells: string[];
  cell: number;
  /** The steps that a group in this cell goes through. */
  steps: { step: number; name: string }[];
  currentStep: CurrentStep;
  /** For a discussion: a room that has just started, in which the viewer has the first seat. */
  room?: CatchUp;
}

function screenOf(
  design: Design,
  plan: Plan,
  step: Step | undefined,
  now: number,
  brief?: string,
): Screen {
  switch (step?.kind) {
    case "consent":
      return { kind: "consent", text: design.consent, about: aboutStudy(design, plan) };
    case "page":
      return pageScreen(step.page, "preview");
    case "lobby":
      return lobbyScreen(
        { design, plan, now, outages: [], serverOutages: [] },
        newMember("preview", now),
      );
    case "discussion":
      return { kind: "discussion", brief };
    default:
      return {
        kind: "end",
        ending: "completed",
        debrief: design.debrief,
        code: design.recruit.codes.completed && "••••••",
      };
  }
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
  { design, plan }: Study,
  asked: { step: number; cell: number },
): Promise<StepPreview> {
  const now = Date.now();
  const cell = Math.min(asked.cell, plan.cells.length - 1);
  const reached = (from: number): number => stepAfter(plan, from - 1, cell);
  const index = reached(asked.step);
  const step = plan.steps[index];
  const planned = step?.kind === "discussion" ? plan.cells[cell]?.[step.round - 1] : undefined;
  const screen = screenOf(design, plan, step, now, planned?.condition.briefs[0]);
  const preview = {
    cells: cellNames(plan),
    cell,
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
  const asLaunched = await treatmentOf(library, planned.condition);
  const treatment = asLaunched.ok
    ? asLaunched
    : await treatmentOf(library, withoutModel(planned.condition));
  if (!treatment.ok) return preview;

  const setup = setupFor(treatment.value, {
    ...planned.condition,
    question: planned.topic,
    expected: design.groupSize,
    language: design.language,
  });
  const endsAt = now + setup.durationSec * 1000;
  const events = [
    { type: "created", setup },
    ...pseudonyms(setup, "preview")
      .slice(0, design.groupSize)
      .map((name, place) => ({ type: "joined", seat: `seat${place}`, name })),
    { type: "started", schedule: { convergesAt: endsAt, finalCallAt: endsAt, endsAt } },
  ].map((event, at) => ({ ...event, seq: at + 1, at: now, by: byClock }) as RoomEvent);
  return { ...preview, room: { epoch: 1, now, events } };
}
