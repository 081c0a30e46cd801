import { fail, type Outcome, problemsIn, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import { pathText } from "@/core/basics/paths";
import {
  isWithin,
  keysOf,
  parentOf,
  schemaAt,
  valueAt,
  withValueAt,
} from "@/core/contract/form-paths";
import { refuseInForm } from "@/core/contract/form-problems";
import type { QuoteChoice } from "@/core/contract/preview";
import { checkFlow } from "@/core/study/check-flow";
import type { Design } from "@/core/study/design";
import { pageSections } from "@/core/study/plan";
import { taskOf } from "@/core/study/task";
import { designForm, designSchema, planWording } from "@/server/studies/read-design";
import { asSaved } from "./draft-preview";

function everyQuote(design: Design): QuoteChoice[] {
  const quote = (inside: string, what: string, from?: string): QuoteChoice => ({
    mark: `{{${inside}}}`,
    what,
    from,
  });
  const all = pageSections
    .flatMap((section) => design[section])
    .flatMap(({ title, groupStep, questions }) => [
      ...(groupStep
        ? [
            quote(`result.${groupStep.name}`, "What the model wrote", title),
            quote(`winner.${groupStep.name}`, "The text that the group ranked first", title),
          ]
        : []),
      ...questions.flatMap((each) => [
        quote(`answer.${each.name}`, "Their own answer", `${each.title} (${title})`),
        quote(`group.${each.name}`, "The group's answers", `${each.title} (${title})`),
      ]),
    ]);
  return [
    quote("question", "The topic's question"),
    quote("decision", "The group's decision"),
    ...new Map(all.map((each) => [each.mark, each])).values(),
  ];
}

/** No question can have this name, so the check refuses it wherever it looks. */
const neverValid = "{{answer._}}";

/** The quotes that a field can hold. Every one is tried in it, so that the list agrees with what saving accepts. */
export function quotesFor(edited: unknown, field: string): Outcome<QuoteChoice[]> {
  if (schemaAt(designForm, field)?.type !== "string") return fail("That is not a text.");
  // Empty briefs are dropped on reading, and every seat can quote the same.
  const isBrief = typeof keysOf(field).at(-1) === "number";
  const path = isBrief ? parentOf(field) : field;
  const kept = asSaved(edited);
  if (!kept.ok) return kept;
  const parsed = parse(designSchema, kept.value);
  if (!parsed.ok) {
    const { error } = refuseInForm(designForm, kept.value, problemsIn(parsed).slice(0, 1));
    return fail(`Correct this first. ${error}`);
  }
  const design = parsed.value;
  if (valueAt(design, parentOf(path)) === undefined)
    return fail("Correct the fields that are marked, and then try again.");
  const quotes = everyQuote(design);
  const text = [neverValid, ...quotes.map(({ mark }) => mark)].join(" ");
  const owner = parentOf(path);
  const topic = valueAt(design, owner);
  const spelt =
    typeof topic === "string" ? withValueAt(designForm, design, owner, taskOf(topic)) : design;
  const trial = withValueAt(designForm, spelt, path, isBrief ? [text] : text);
  const refused = new Set(
    checkFlow(trial, planWording(design))
      .filter((problem) => isWithin(pathText(problem.path), path))
      .map(({ params }) => params?.quote),
  );
  return succeed(refused.has(neverValid) ? quotes.filter(({ mark }) => !refused.has(mark)) : []);
}
