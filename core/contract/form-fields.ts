import type { Path } from "@/core/basics/paths";
import type { FormSchema } from "./form";

export type Bag = Record<string, unknown>;

export function isBag(value: unknown): value is Bag {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fieldValue(schema: FormSchema, bag: Bag, name: string): unknown {
  return name in bag ? (bag[name] ?? undefined) : schema.properties?.[name]?.default;
}

/** A field that depends on a hidden one is hidden too. */
export function isShown(schema: FormSchema, bag: Bag, name: string): boolean {
  return Object.entries(schema.properties?.[name]?.when ?? {}).every(
    ([other, values]) =>
      isShown(schema, bag, other) && values.includes(fieldValue(schema, bag, other) ?? ""),
  );
}

/** Sets a field, and drops those that belonged to its old value. */
export function withField(schema: FormSchema, bag: Bag, name: string, value: unknown): Bag {
  const kept = Object.entries(bag).filter(([key]) => schema.properties?.[key]?.belongsTo !== name);
  return { ...Object.fromEntries(kept), [name]: value ?? undefined };
}

/** The value without the fields that its form hides, and the paths of those that held something. */
export function onlyShown(form: FormSchema, whole: unknown): { value: unknown; dropped: Path[] } {
  const dropped: Path[] = [];
  const visit = (schema: FormSchema | undefined, value: unknown, path: Path): unknown => {
    if (Array.isArray(value) && schema?.items)
      return value.map((each, index) => visit(schema.items, each, [...path, index]));
    if (schema?.anyOf) return visit(schema.anyOf.at(-1), value, path);
    if (!isBag(value) || !schema?.properties) return value;
    const shown = Object.entries(value).flatMap(([name, each]) => {
      const field = schema.properties?.[name];
      const at = [...path, name];
      if (isShown(schema, value, name)) return [[name, visit(field, each, at)]];
      if (each !== undefined && JSON.stringify(each) !== JSON.stringify(field?.default))
        dropped.push(at);
      return [];
    });
    return Object.fromEntries(shown);
  };
  return { value: visit(form, whole, []), dropped };
}
