import { type Path, pathText } from "@/core/basics/paths";
import type { FormSchema } from "./form";
import { type Bag, isBag, withField } from "./form-fields";

// Reads and changes a form's value at a path such as `conditions › item 1 › name`.

export function keysOf(path: string): Path {
  if (!path) return [];
  return path.split(" › ").map((part) => {
    const number = /^item (\d+)$/.exec(part)?.[1];
    return number ? Number(number) - 1 : part;
  });
}

export const parentOf = (path: string): string => pathText(keysOf(path).slice(0, -1));

/** The place of an item in its list, from 0. */
export const placeOf = (path: string): number => keysOf(path).at(-1) as number;

export const isWithin = (path: string, outer: string): boolean =>
  `${path} › `.startsWith(`${outer} › `);

/** Where a field is either a text or a mapping, the mapping. */
export const mappingOf = (schema: FormSchema): FormSchema => schema.anyOf?.at(-1) ?? schema;

/** A text that stands for a mapping is that mapping's first field. */
export function asMapping(schema: FormSchema, value: unknown): Bag {
  if (isBag(value)) return value;
  const [first = ""] = Object.keys(mappingOf(schema).properties ?? {});
  return typeof value === "string" ? { [first]: value } : {};
}

/** Whether a field holds nothing but what it would hold if it were left out. */
export function isUnset(field: FormSchema | undefined, value: unknown): boolean {
  if (value === undefined || JSON.stringify(value) === JSON.stringify(field?.default)) return true;
  return field?.default === undefined && Array.isArray(value) && value.length === 0;
}

function shortened(schema: FormSchema, bag: Bag): unknown {
  if (!schema.anyOf) return bag;
  const fields = mappingOf(schema).properties ?? {};
  const [first = "", ...others] = Object.keys(fields);
  // An empty text would be dropped without a word, whereas a mapping that lacks it is refused.
  const plain = String(bag[first] ?? "").trim() && others.every((n) => isUnset(fields[n], bag[n]));
  return plain ? bag[first] : bag;
}

export function schemaAt(form: FormSchema, path: string): FormSchema | undefined {
  return keysOf(path).reduce<FormSchema | undefined>(
    (schema, key) =>
      typeof key === "number" ? schema?.items : schema && mappingOf(schema).properties?.[key],
    form,
  );
}

export function valueAt<T = unknown>(whole: unknown, path: string): T | undefined {
  return keysOf(path).reduce<unknown>((value, key) => (value as Bag)?.[key], whole) as T;
}

/** A copy with one value replaced. It shares every part that has not changed. */
export function withValueAt<T>(form: FormSchema, whole: T, path: string, value: unknown): T {
  const put = (schema: FormSchema, old: unknown, [key, ...rest]: Path): unknown => {
    if (key === undefined) return value;
    if (typeof key === "number") {
      const items = (old ?? []) as unknown[];
      return items.toSpliced(key, 1, put(schema.items ?? {}, items[key], rest));
    }
    const [mapping, bag] = [mappingOf(schema), asMapping(schema, old)];
    const next = put(mapping.properties?.[key] ?? {}, bag[key], rest);
    return shortened(schema, withField(mapping, bag, key, next));
  };
  return put(form, whole, keysOf(path)) as T;
}

/** What a new item of a list starts as. */
export function blank(schema: FormSchema): unknown {
  if (schema.type !== "object") return schema.default ?? schema.enum?.[0];
  const fields = Object.entries(schema.properties ?? {});
  return Object.fromEntries(
    fields.map(([name, field]) => [
      name,
      schema.required?.includes(name) ? blank(field) : field.default,
    ]),
  );
}
