import { pathTo } from "@/core/basics/paths";
import type { FormSchema } from "@/core/contract/form";
import { isWithin, keysOf, valueAt } from "@/core/contract/form-paths";
import { itemName } from "@/core/contract/form-problems";
import type { PreviewWish } from "@/core/contract/preview";
import type { Design } from "@/core/study/design";

/** One line of the outline, and what opens beside it. */
export interface OutlineStep {
  path: string;
  title: string;
  /** The design's own fields that it holds. Without them, it holds the mapping at its path. */
  fields?: string[];
  /** What the preview shows beside it. */
  shows: Omit<PreviewWish, "seat">;
}

/** A single step, or the steps of one of the design's lists. */
export interface OutlinePart {
  field: string;
  listTitle?: string;
  steps: OutlineStep[];
}

export interface Stage {
  title: string;
  parts: OutlinePart[];
}

const journey = {
  Arrival: ["consent", "beforeLobby", "lobby"],
  "Each round": ["topics", "beforeEachRound", "conditions", "skipBallot", "afterEachRound"],
  "The end": ["atEnd", "debrief"],
  Afterwards: ["analysis"],
};

const shownFor: Record<string, string> = {
  lobby: "lobby",
  assignment: "discussion",
  dropout: "discussion",
  skipBallot: "ballot",
  debrief: "debrief",
  analysis: "debrief",
};

function partOf(field: string, schema: FormSchema, design: Design): OutlinePart {
  if (!schema.items) {
    const title = field === "skipBallot" ? "Closing ballot" : (schema.title ?? field);
    // The plan is optional, so its step begins with the switch that declares it.
    const fields = schema.properties && field !== "analysis" ? undefined : [field];
    const shows = { part: shownFor[field] ?? "consent" };
    return { field, steps: [{ path: field, title, fields, shows }] };
  }
  const steps = (valueAt<unknown[]>(design, field) ?? []).map((item, index) => {
    const path = pathTo(field, index);
    const shows = {
      topics: { part: "reading", topic: index },
      conditions: { part: "discussion", condition: index },
    }[field];
    return { path, title: itemName(item, schema), shows: shows ?? { part: path } };
  });
  const listTitle = field === "conditions" ? "Discussion, by condition" : schema.title;
  return { field, listTitle, steps };
}

/** The journey in its order. Whatever else the schema has comes first, so that no field is left out. */
export function outlineOf(form: FormSchema, design: Design): Stage[] {
  const fields = form.properties ?? {};
  const part = (name: string): OutlinePart => partOf(name, fields[name] ?? {}, design);
  const placed = Object.values(journey).flat();
  const others = Object.keys(fields).filter((name) => !placed.includes(name));
  const isGroup = (name: string): boolean =>
    Boolean(fields[name]?.properties && form.required?.includes(name));
  const about = {
    path: "title",
    title: "About the study",
    fields: others.filter((name) => !isGroup(name)),
    shows: { part: "consent" },
  };
  return [
    {
      title: "Set-up",
      parts: [{ field: "title", steps: [about] }, ...others.filter(isGroup).map(part)],
    },
    ...Object.entries(journey).map(([title, names]) => ({ title, parts: names.map(part) })),
  ];
}

export const stepsOf = (outline: Stage[]): OutlineStep[] =>
  outline.flatMap(({ parts }) => parts.flatMap(({ steps }) => steps));

export function holds({ path, fields }: OutlineStep, field: string): boolean {
  return fields ? fields.includes(String(keysOf(field)[0])) : isWithin(field, path);
}

/** The step that holds a field. For an item that is gone, the last of its list, or else the first step. */
export function stepFor(steps: OutlineStep[], field: string): OutlineStep {
  const list = String(keysOf(field)[0]);
  return (
    steps.find((step) => holds(step, field)) ??
    steps.findLast(({ path }) => isWithin(path, list)) ??
    (steps[0] as OutlineStep)
  );
}
