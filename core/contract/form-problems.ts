import {
  type Failure,
  type Problem,
  problemText,
  type RefusalCode,
  refuse,
} from "@/core/basics/outcome";
import { type Path, pathText } from "@/core/basics/paths";
import type { FormSchema } from "./form";
import { isBag } from "./form-fields";
import { mappingOf } from "./form-paths";

export interface FormProblem {
  /** The field as a file names it, or empty if the problem is with no field of this form. */
  path: string;
  message: string;
  /** The field's labels and the message. */
  sentence: string;
}

/** What a form calls an item of a list. */
export function itemName(item: unknown, list: FormSchema): string {
  const kind = (mappingOf(list.items ?? {}).title ?? "item").toLowerCase();
  const name = isBag(item) ? item.title || item.name || item.question || item.text : item;
  return String(name || `New ${kind}`);
}

/** The labels that lead to a field, or nothing if the form has no such field. */
export function labelsOf(form: FormSchema, whole: unknown, path: Path): string | undefined {
  const labels: string[] = [];
  let schema: FormSchema | undefined = form;
  let value = whole;
  for (const key of path) {
    const [isItem, owner] = [typeof key === "number", value];
    if (typeof key === "number") {
      value = Array.isArray(value) ? value[key] : undefined;
      const named = isBag(value) || schema.items?.anyOf;
      labels.push(named ? `${key + 1}. ${itemName(value, schema)}` : `Number ${key + 1}`);
    } else value = isBag(value) ? value[key] : undefined;
    schema = isItem ? schema.items : mappingOf(schema).properties?.[key];
    if (!schema) return undefined;
    if (!isItem) labels.push(schema.title ?? String(key));
    // A facilitator's settings have a form of their own.
    schema = schema.editable?.[String(isBag(owner) && owner.facilitator)] ?? schema;
  }
  return labels.join(" › ");
}

/** A problem in the words of the form whose value has it. */
export function inForm(form: FormSchema, value: unknown, problem: Problem): FormProblem {
  const { path, message } = problem;
  const labels = labelsOf(form, value, path);
  if (labels) return { path: pathText(path), message, sentence: `${labels}: ${message}` };
  const sentence = problemText(problem);
  return { path: "", message: sentence, sentence };
}

/** A refusal whose words name each field by its labels. */
export function refuseInForm(
  form: FormSchema,
  value: unknown,
  problems: Problem[],
  code?: RefusalCode,
): Failure {
  return refuse(problems, code, (problem) => inForm(form, value, problem).sentence);
}
