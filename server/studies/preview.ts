import type { CatchUp } from "@/core/contract/protocol";
import type { CurrentStep, Screen } from "@/core/contract/screens";
import { byClock, type RoomEvent } from "@/core/room/events";
import type { Design } from "@/core/study/design";
import { newMember } from "@/core/study/lifecycle/state";
import type { Plan, Step } from "@/core/study/plan";
import { stepName } from "@/core/study/plan";
import type { Library } from "@/server/facilitation/library";
import { setupFor } from "@/server/facilitation/treatment";
import { pseudonyms } from "../rooms/create";
import { aboutStudy, lobbyScreen, pageScreen } from "./screens";
import type { Study } from "./study";

export interface StepPreview {
  names: string[];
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

/** A step as someone in the first cell would see it. Nothing is stored. */
export async function previewStep(
  library: Library,
  { design, plan }: Study,
  index: number,
): Promise<StepPreview> {
  const now = Date.now();
  const step = plan.steps[index];
  const planned = step?.kind === "discussion" ? plan.cells[0]?.[step.round - 1] : undefined;
  const screen = screenOf(design, plan, step, now, planned?.condition.briefs[0]);
  const preview = {
    names: [...plan.steps, undefined].map(stepName),
    currentStep: {
      title: design.title,
      language: design.language,
      step: index,
      steps: plan.steps.length,
      screen,
      now,
    },
  };
  const treatment =
    planned && (await library.resolve(planned.condition.facilitator, planned.condition.settings));
  if (!planned || !treatment?.ok) return preview;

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
