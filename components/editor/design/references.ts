import { pathText, pathTo } from "@/core/basics/paths";
import type { FormSchema } from "@/core/contract/form";
import { isBag } from "@/core/contract/form-fields";
import { isWithin, keysOf, parentOf, valueAt, withValueAt } from "@/core/contract/form-paths";
import { answerOutcome } from "@/core/study/analysis/outcomes";
import { questionsIn } from "@/core/study/analysis/scales";
import type { Design } from "@/core/study/design";
import type { DesignQuestion, Page } from "@/core/study/pages";
import { quotesIn } from "@/core/study/quotes";
import { nameFor, namesIn, pagesIn, sections, unused } from "./names";

// An edit takes along whatever refers to the thing that was edited.

export function mapPages(design: Design, change: (page: Page) => Page): Design {
  return { ...design, ...Object.fromEntries(sections.map((at) => [at, design[at].map(change)])) };
}

/** Renames the quotes in every text, and the fields that name a question. */
export function withReferencesRenamed<T>(part: T, from: string, to: string): T {
  const visit = (value: unknown, field: string): unknown => {
    if (typeof value === "string") {
      if (["showIf", "pairedWith", "mix", "match"].includes(field))
        return value === from ? to : value;
      if (field === "outcome")
        return value.replace(new RegExp(`^(answer|score|change)\\.${from}(?=\\.|$)`), `$1.${to}`);
      if (!value.includes("{{")) return value;
      return quotesIn(value)
        .filter(({ name }) => name === from)
        .reduce((text, { mark, kind }) => text.replaceAll(mark, `{{${kind}.${to}}}`), value);
    }
    if (Array.isArray(value)) return value.map((each) => visit(each, field));
    if (!isBag(value) || field === "settings") return value;
    if (field === "seats" && value.question === from) return { ...value, question: to };
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, visit(each, key)]));
  };
  return visit(part, "") as T;
}

/** Renames the question or the group step at a path. */
function renamed(form: FormSchema, design: Design, path: string, to: string): Design {
  const from = valueAt<string>(design, pathTo(path, "name")) ?? "";
  if (from === to) return design;
  const next = withValueAt(form, design, pathTo(path, "name"), to);
  if (!namesIn(design, path).has(from)) return withReferencesRenamed(next, from, to);
  // Another condition has a question with the old name, so only this page's references are renamed.
  const own = pagesIn(next).find((each) => isWithin(path, each.path));
  return own ? withValueAt(form, next, own.path, withReferencesRenamed(own.page, from, to)) : next;
}

/** What became of a choice: itself, its new wording, or nothing if it was removed. */
type Fate = (choice: string) => string[];

function fateOf(before: string[] = [], after: string[]): Fate {
  return (choice) => {
    if (after.includes(choice) || !before.includes(choice)) return [choice];
    const reworded = after.length === before.length && after[before.indexOf(choice)];
    return reworded ? [reworded] : [];
  };
}

function withChoicesCarried(form: FormSchema, design: Design, path: string, fate: Fate): Design {
  const { name, key, correct, unscored, screenOut, exclusive, keepLast } = valueAt(
    design,
    path,
  ) as DesignQuestion;
  // A single answer that has lost its choice stays, so that it is reported and no check goes missing.
  const one = (choice?: string): string | undefined => choice && (fate(choice)[0] ?? choice);
  const own = {
    key: key?.flatMap(fate),
    correct: one(correct),
    unscored: unscored.flatMap(fate),
    screenOut: screenOut.flatMap(fate),
    exclusive: exclusive?.flatMap(fate),
    keepLast: keepLast?.flatMap(fate),
  };
  const questions = (valueAt(design, parentOf(path)) as DesignQuestion[]).map((each) => {
    if (each.name === name) return { ...each, ...own };
    return each.showIf === name ? { ...each, equals: one(each.equals) } : each;
  });
  const seats = design.lobby.seats?.map((seat) =>
    seat.question === name ? { ...seat, answers: seat.answers.flatMap(fate) } : seat,
  );
  const next = withValueAt(form, design, parentOf(path), questions);
  return { ...next, lobby: { ...next.lobby, seats } };
}

/** A reversed row, and a row that is the primary outcome, stay so when the rows are reworded or moved. */
function withRowsCarried(
  form: FormSchema,
  design: Design,
  path: string,
  before: DesignQuestion,
  rows: string[],
): Design {
  const fate = fateOf(before.rows, rows);
  const reversed = before.reversedRows?.flatMap(fate);
  const next = withValueAt(form, design, pathTo(path, "reversedRows"), reversed);
  const primary = before.rows.find(
    (row) => answerOutcome(before, row) === design.analysis?.outcome,
  );
  if (primary === undefined) return next;
  // If the row is gone, the outcome is that of no row, and is reported.
  const outcome = answerOutcome({ name: before.name, rows }, fate(primary)[0] ?? primary);
  return withValueAt(form, next, "analysis › outcome", outcome);
}

/** A plan follows its scale to a new name, once no item has the old one. */
function withScaleCarried(design: Design, from?: string, to?: string): Design {
  const { analysis } = design;
  const remains = questionsIn(design).some(({ question }) => question.scale === from);
  if (analysis?.outcome !== `scale.${from}` || !to || remains) return design;
  return { ...design, analysis: { ...analysis, outcome: `scale.${to}` } };
}

const usualChoices: Record<string, string[]> = {
  likert: ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"],
  matrix: ["Poor", "Fair", "Good"],
  single: ["Yes", "No"],
  multiple: ["First choice", "Second choice"],
  ranking: ["First item", "Second item"],
};

function questionEdited(
  form: FormSchema,
  design: Design,
  path: string,
  field: string,
  value: unknown,
): Design {
  if (field === "name") return renamed(form, design, path, value as string);
  const before = valueAt(design, path) as DesignQuestion;
  let next = withValueAt(form, design, pathTo(path, field), value);
  // A question that is asked again follows a rewording, unless it has words of its own.
  for (const again of field === "title" ? questionsIn(next) : [])
    if (again.question.pairedWith === before.name && again.question.title === before.title)
      next = withValueAt(form, next, pathText([...again.path, "title"]), value);
  // A name follows the title until someone writes another.
  if (field === "title" && before.name.replace(/_\d+$/, "") === nameFor(before.title))
    return renamed(form, next, path, unused(nameFor(value as string), namesIn(design, path)));
  if (field === "choices")
    next = withChoicesCarried(form, next, path, fateOf(before.choices, value as string[]));
  if (field === "rows") next = withRowsCarried(form, next, path, before, value as string[]);
  if (field === "scale") next = withScaleCarried(next, before.scale, value as string | undefined);
  if (field === "type" && before.choices.length === 0)
    next = withValueAt(form, next, pathTo(path, "choices"), usualChoices[value as string] ?? []);
  if (field === "type" && value === "matrix" && before.rows.length === 0)
    next = withValueAt(form, next, pathTo(path, "rows"), ["First row"]);
  if (!["type", "choices", "unscored", "key"].includes(field)) return next;
  // A question that is asked again must keep the same form both times.
  const questions = questionsIn(next);
  return questions
    .slice(questions.findIndex((each) => pathText(each.path) === path) + 1)
    .filter(({ question }) => question.pairedWith === before.name)
    .reduce(
      (result, again) => questionEdited(form, result, pathText(again.path), field, value),
      next,
    );
}

/** Sets one field of a design. */
export function edited(form: FormSchema, design: Design, path: string, value: unknown): Design {
  const owner = parentOf(path);
  const [kind, field] = ["", ...keysOf(path).filter((key) => typeof key === "string")].slice(-2);
  if (kind === "questions") return questionEdited(form, design, owner, field as string, value);
  if (kind === "groupStep" && field === "name")
    return renamed(form, design, owner, value as string);
  const next = withValueAt(form, design, path, value);
  if (kind === "conditions" && field === "name") {
    const from = valueAt(design, path);
    const carried = (name: string): string => (name === from ? (value as string) : name);
    const paged = mapPages(next, (page) => ({ ...page, onlyIn: page.onlyIn.map(carried) }));
    const contrasts = design.analysis?.contrasts?.map(({ condition, against }) => ({
      condition: carried(condition),
      against: carried(against),
    }));
    return contrasts ? withValueAt(form, paged, "analysis › contrasts", contrasts) : paged;
  }
  if (kind === "seats" && field === "question")
    return withValueAt(form, next, pathTo(owner, "answers"), []);
  const key = field === "options" && valueAt<string[]>(design, pathTo(owner, "key"));
  if (!key) return next;
  const fate = fateOf(valueAt(design, path), value as string[]);
  return withValueAt(form, next, pathTo(owner, "key"), key.flatMap(fate));
}
