import type { FormSchema } from "./form";
import { isBag } from "./form-fields";
import { keysOf, mappingOf } from "./form-paths";

export interface FormProblem {
  /** The field as a file names it, or empty if the problem is with no field of this form. */
  path: string;
  message: string;
  /** The field's labels and the message. */
  sentence: string;
  /** The line of the refusal that it was read from. */
  line: string;
}

/** What a form calls an item of a list. */
export function itemName(item: unknown, list: FormSchema): string {
  const kind = (mappingOf(list.items ?? {}).title ?? "item").toLowerCase();
  const name = isBag(item) ? item.title || item.name || item.question || item.text : item;
  return String(name || `New ${kind}`);
}

/** The labels that lead to a field, or nothing if the form has no such field. */
export function labelsOf(form: FormSchema, whole: unknown, path: string): string | undefined {
  const labels: string[] = [];
  let schema: FormSchema | undefined = form;
  let value = whole;
  for (const key of keysOf(path)) {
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

const plainWords: [RegExp, string][] = [
  [/^Too small: expected string to have >=1 .*/, "Required"],
  [/^Too small: expected \w+ to be >=(.+)/, "Enter $1 or more"],
  [/^Too small: expected \w+ to be >(.+)/, "Enter more than $1"],
  [/^Too big: expected \w+ to be <=(.+)/, "Enter $1 or less"],
  [/^Too small: expected \w+ to have >=(\d+) items?/, "Give at least $1"],
  [/^Too big: expected \w+ to have <=(\d+) (\w+)/, "Use at most $1 $2"],
  [/^Invalid input: expected int\b.*/, "Enter a whole number"],
  [/^Invalid input: expected number\b.*/, "Enter a number"],
  [/^Invalid URL$/, "Enter a whole address, starting with https://"],
  [/^Invalid option: .*/, "Choose one from the list"],
];

/** Puts each line of a refusal in the words of the form whose value was refused. */
export function problemsIn(form: FormSchema, value: unknown, refusal: string): FormProblem[] {
  return refusal.split("\n").map((line) => {
    const [, path = "", said = ""] = /^(.+?): (.*)$/.exec(line) ?? [];
    const labels = labelsOf(form, value, path);
    if (!labels) return { path: "", message: line, sentence: line, line };
    const message = plainWords.reduce((text, [from, to]) => text.replace(from, to), said);
    return { path, message, sentence: `${labels}: ${message}`, line };
  });
}
