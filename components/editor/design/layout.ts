import type { Bag } from "@/core/contract/form-fields";
import { analysisPlanOf } from "@/core/study/analysis/analysis-plan";
import { assumptionsFor } from "@/core/study/analysis-schema";
import type { Design } from "@/core/study/design";
import { isInRound } from "./names";

interface Section {
  title?: string;
  /** It starts closed, unless something in it is set. */
  folded?: boolean;
  names: string[];
}

/** Stands for every field that no section names, so that a new one appears by itself. */
const others = "*";

const layouts: Record<string, Section[]> = {
  conditions: [
    { names: ["name", "skipDiscussion"] },
    {
      title: "Facilitation",
      names: [
        "facilitator",
        "settings",
        "engine",
        "connection",
        "model",
        "temperature",
        "readsMaterial",
      ],
    },
    { title: "The round", names: [others] },
    { title: "A topic or briefs of its own", folded: true, names: ["topic", "briefs"] },
  ],
  task: [
    { names: ["question", "material", "briefs", others] },
    { title: "The decision", names: ["options", "answer", "key", "bonus"] },
    { title: "For the facilitator", folded: true, names: ["facilitatorBrief"] },
  ],
  pages: [
    { names: ["title", "text", "questions", others] },
    { title: "Who sees it, and when", folded: true, names: ["onlyIn", "groupStep", "attempts"] },
  ],
  questions: [
    { names: ["title", "type", "name", "choices", "rows", others] },
    {
      title: "Scoring",
      folded: true,
      names: ["attention", "key", "bonus", "unscored", "pairedWith"],
    },
    { title: "Part of a scale", folded: true, names: ["scale", "reversed", "reversedRows"] },
    {
      title: "Branching and screening",
      folded: true,
      names: ["showIf", "equals", "correct", "screenOut"],
    },
  ],
  lobby: [{ names: [others] }, { title: "Who meets whom", names: ["mix", "match", "seats"] }],
};

/** Sorts these fields of one kind of mapping into its sections. */
export function sectionsOf(kind: string, names: string[]): Section[] {
  const layout = layouts[kind] ?? [{ names: [others] }];
  const rest = names.filter((name) => !layout.some((section) => section.names.includes(name)));
  return layout
    .map((section) => ({
      ...section,
      names: section.names.flatMap((name) =>
        name === others ? rest : names.includes(name) ? name : [],
      ),
    }))
    .filter((section) => section.names.length > 0);
}

/** Whether an empty field is worth showing here. One that is set is always shown. */
export function isWorthShowing(
  kind: string,
  name: string,
  path: string,
  owner: Bag,
  design: Design,
): boolean {
  if (kind === "power") {
    const applies: string[] = assumptionsFor(analysisPlanOf(design).primary?.kind ?? "mean");
    return applies.includes(name);
  }
  if (kind === "questions" && name === "key" && owner.type === "likert")
    return Boolean(owner.attention);
  if (kind === "questions" && name.startsWith("reversed")) return Boolean(owner.scale);
  if (kind === "pages" && name === "groupStep") return isInRound(path);
  if (kind === "pages" && name === "onlyIn") return !path.startsWith("beforeLobby");
  return kind === "questions" && name === "equals" ? Boolean(owner.showIf) : true;
}
