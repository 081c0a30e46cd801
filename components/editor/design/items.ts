import { pathTo } from "@/core/basics/paths";
import type { FormSchema } from "@/core/contract/form";
import type { Bag } from "@/core/contract/form-fields";
import {
  blank,
  keysOf,
  parentOf,
  placeOf,
  schemaAt,
  valueAt,
  withValueAt,
} from "@/core/contract/form-paths";
import { roomChoices } from "@/core/room/choices";
import { questionsIn } from "@/core/study/analysis/scales";
import type { Condition, Design } from "@/core/study/design";
import type { DesignQuestion, Page } from "@/core/study/pages";
import type { Change } from "./context";
import { nameFor, namesIn, sections, unused } from "./names";
import { edited, mapPages, withReferencesRenamed } from "./references";

// Adds, copies, moves and removes the items of a design's lists.

/** What a list holds: `pages`, or else the name of its field. */
export function kindOf(list: string): string {
  const name = String(keysOf(list).findLast((key) => typeof key === "string") ?? "");
  return sections.some((section) => section === name) ? "pages" : name;
}

const itemsAt = (design: Design, list: string): unknown[] => valueAt<unknown[]>(design, list) ?? [];

const conditionName = ({ conditions }: Design, wanted: string): string =>
  unused(wanted, new Set(conditions.map(({ name }) => name)), " ");

function inserted(
  form: FormSchema,
  design: Design,
  list: string,
  item: unknown,
  place = itemsAt(design, list).length,
): Required<Omit<Change, "notice">> {
  const items = itemsAt(design, list).toSpliced(place, 0, item);
  return { design: withValueAt(form, design, list, items), focus: pathTo(list, place) };
}

/** A new item can run as it is, so that the preview shows it at once. */
export function added(form: FormSchema, design: Design, list: string, type?: string): Change {
  const kind = kindOf(list);
  if (kind === "topics") return inserted(form, design, list, "New topic");
  const title = kind === "pages" ? "New page" : "New question";
  const start: Record<string, Bag> = {
    pages: { title },
    questions: { title, name: unused(nameFor(title), namesIn(design)) },
    contrasts: { condition: design.conditions.at(-1)?.name, against: design.conditions[0]?.name },
    // Conditions should differ only where that is meant, so a new one starts with the first one's room.
    conditions: {
      ...Object.fromEntries(
        Object.entries(design.conditions[0] ?? {}).filter(([field]) => field in roomChoices.shape),
      ),
      name: conditionName(design, `Condition ${design.conditions.length + 1}`),
    },
  };
  const item = { ...(blank(schemaAt(form, list)?.items ?? {}) as Bag), ...start[kind] };
  const next = inserted(form, design, list, item);
  if (!type) return next;
  return { ...next, design: edited(form, next.design, pathTo(next.focus, "type"), type) };
}

function copyOfPage(design: Design, page: Page): Page {
  const taken = namesIn(design);
  let copy = { ...page, title: `${page.title ?? ""} (copy)` };
  for (const { name: from } of [...(page.groupStep ? [page.groupStep] : []), ...page.questions]) {
    const to = unused(from, taken);
    taken.add(to);
    const rename = <T extends { name: string }>(each: T): T =>
      each.name === from ? { ...each, name: to } : each;
    const { groupStep, questions, ...rest } = withReferencesRenamed(copy, from, to);
    copy = { ...rest, groupStep: groupStep && rename(groupStep), questions: questions.map(rename) };
  }
  return copy;
}

export function duplicated(form: FormSchema, design: Design, path: string): Change {
  const [list, item] = [parentOf(path), valueAt(design, path)];
  const beside = (copy: unknown, into = design): Change =>
    inserted(form, into, list, copy, placeOf(path) + 1);
  switch (kindOf(list)) {
    case "pages":
      return beside(copyOfPage(design, item as Page));
    case "questions": {
      const question = item as DesignQuestion;
      return beside({ ...question, name: unused(question.name, namesIn(design)) });
    }
    case "conditions": {
      const condition = item as Condition;
      const name = conditionName(design, condition.name);
      // The copy starts with the same pages as its original.
      const shared = mapPages(design, (page) =>
        page.onlyIn.includes(condition.name) ? { ...page, onlyIn: [...page.onlyIn, name] } : page,
      );
      return beside({ ...condition, name }, shared);
    }
    default:
      return beside(item);
  }
}

/** What referred to it is left as it is, and is then reported, since only the researcher knows what should take its place. */
export function removed(form: FormSchema, design: Design, path: string): Design {
  const list = parentOf(path);
  return withValueAt(form, design, list, itemsAt(design, list).toSpliced(placeOf(path), 1));
}

/** With no place, it goes to the end of the list. */
export function moved(
  form: FormSchema,
  design: Design,
  path: string,
  list: string,
  place?: number,
): Change {
  return inserted(form, removed(form, design, path), list, valueAt(design, path), place);
}

/** Only a scale, a number or a scored question has a change to measure. */
export function canAskAgain(design: Design, path: string): boolean {
  const { type, key, name } = valueAt(design, path) as DesignQuestion;
  return (
    path.startsWith("before") &&
    (["likert", "number", "task"].includes(type) || (type !== "matrix" && Boolean(key?.length))) &&
    !questionsIn(design).some(({ question }) => question.pairedWith === name)
  );
}

/** Puts a paired copy of a question on a page after the discussion that the same conditions get. */
export function askedAgain(form: FormSchema, design: Design, path: string): Change {
  const { showIf, equals, correct, bonus, scale, ...question } = valueAt(
    design,
    path,
  ) as DesignQuestion;
  const { onlyIn } = valueAt(design, parentOf(parentOf(path))) as Page;
  const name = unused(
    `${question.name.replace(/_before$/, "").slice(0, 34)}_after`,
    namesIn(design),
  );
  const again = {
    ...question,
    name,
    screenOut: [],
    pairedWith: question.name,
    scale: scale && `${scale.replace(/_before$/, "").slice(0, 34)}_after`,
  };
  const place = design.afterEachRound.findIndex(
    (page) => !page.groupStep && page.onlyIn.join() === onlyIn.join(),
  );
  const fresh = blank(form.properties?.afterEachRound?.items ?? {}) as Bag;
  const page =
    place < 0
      ? inserted(form, design, "afterEachRound", {
          ...fresh,
          title: "After the discussion",
          onlyIn,
        })
      : { design, focus: pathTo("afterEachRound", place) };
  return inserted(form, page.design, pathTo(page.focus, "questions"), again);
}
