import type { BarChart, ChartSection } from "@/core/contract/charts";
import {
  type ControlName,
  controlChoices,
  type WrittenControl,
  writtenControls,
} from "@/core/room/controls";
import { roundLeft } from "@/server/analysis/leavers";
import type { Scope } from "@/server/analysis/scope";
import { languageOf } from "@/server/platform/language";
import type { Study } from "@/server/studies/study";
import { type Arm, type Figure, ifAny, meansByFigure, percent, totals } from "./figures";

/** Each person counts once, under the condition of the round in which they left. */
function dropouts({ plan }: Study, scope: Scope, arms: Arm[]): BarChart {
  const cells = new Map(scope.groups.map(({ id, cell }) => [id, plan.cells[cell]]));
  const leftFrom = scope.participants.map(
    (person) =>
      cells.get(person.groupId ?? "")?.[(roundLeft(scope, person) ?? 0) - 1]?.condition.name,
  );
  return {
    kind: "grouped",
    title: "Dropouts",
    about: "People who left, were removed or were left behind during a round or its pages.",
    series: ["People"],
    rows: arms.map(({ name }) => ({
      label: name,
      values: [leftFrom.filter((condition) => condition === name).length],
    })),
  };
}

/** `arms` holds every discussion, also those that are excluded elsewhere. */
export function treatmentSection(study: Study, scope: Scope, arms: Arm[]): ChartSection {
  return {
    title: "Did each group get its treatment?",
    about: "Totals over every discussion, before any exclusion.",
    charts: [
      ...totals(arms, "How discussions ended", {
        "Ran to its end": (_, { ending }) => Number(ending === "finished"),
        "Ended by a dropout": (_, { ending }) => Number(ending === "cut-short"),
        "Never began": (_, { ending }) => Number(ending === "not-begun"),
        "Still running": (_, { ending }) => Number(ending === "running"),
      }),
      ...ifAny(dropouts(study, scope, arms)),
      ...totals(arms, "Turns without the model", {
        "Failed turns": (f) => f.failures.length,
        "Posts covering a failure": (f) => f.coveredOutages,
        "Owed posts covering a pass": (f) => f.coveredOwed,
      }),
      ...totals(arms, "Other disturbances", {
        "Researcher interventions": (f) => f.interventions,
        "With an outage": (f) => Number(f.outageSec > 0),
      }),
    ],
  };
}

/** A switch has the name that the group's own panel gives it. */
function controlLabel(name: ControlName | WrittenControl): string {
  const { controls } = languageOf("en").catalogue.ui;
  const written = { persona: "Persona", instructions: "Instructions" };
  return name === "persona" || name === "instructions" ? written[name] : controls[name].label;
}

export function controlsSection(arms: Arm[]): ChartSection {
  const changed = new Set(
    arms.flatMap(({ discussions }) => discussions.flatMap((d) => d.facts.controlsChanged ?? [])),
  );
  const figures = [...(Object.keys(controlChoices) as ControlName[]), ...writtenControls]
    .filter((name) => changed.has(name))
    .map((name): [string, Figure] => [
      controlLabel(name),
      (f) => percent(f.controlsChanged?.includes(name)),
    ]);
  return {
    title: "The AI's controls",
    about: "Among discussions whose group could change them. A researcher's changes are left out.",
    charts: meansByFigure(arms, "Discussions in which the group changed a control (%)", [
      ["Any control", (f) => f.controlsChanged && percent(f.controlsChanged.length > 0)],
      ...figures,
    ]),
  };
}
