import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { storable } from "@/core/basics/text";

// The kinds of field that a design is made of.

/** YAML reads a bare 1 or true as a number or a boolean, although the writer meant those words. */
export function wording(max: number, min = 0): z.ZodType<string> {
  const asText = (value: unknown): unknown =>
    typeof value === "number" || typeof value === "boolean" ? String(value) : value;
  return z.preprocess(asText, z.string().overwrite(storable).trim().min(min, "Required").max(max));
}

function listOf(max: number): z.ZodArray<z.ZodType<string>> {
  return z
    .array(wording(max))
    .max(100)
    .overwrite((all) => all.filter(Boolean));
}

export function lines(
  title: string,
  max: number,
  more: object = {},
): z.ZodDefault<z.ZodArray<z.ZodType<string>>> {
  return listOf(max)
    .default([])
    .meta({ title, ...more });
}

/** A switch that is off by default. */
export function toggle(
  meta: { title: string } & Record<string, unknown>,
): z.ZodDefault<z.ZodBoolean> {
  return z
    .boolean()
    .default(false)
    .meta({ ...meta, sparse: true });
}

export const identifier = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,39}$/, "Use lower-case letters, digits and _, starting with a letter");

export function markdown(title: string, min = 0, description = "In Markdown."): z.ZodType<string> {
  return wording(limits.promptChars, min).meta({ title, widget: "markdown", description });
}

/** A list of right answers. A file may give a single one without brackets. */
export const answerKey = z.preprocess(
  (value) => (Array.isArray(value) ? value : [value]),
  listOf(300),
);

export const bonusAmount = z.number().min(0.01).max(1_000);

/** For a check across fields: records a problem at one of them. */
export function problemsOf(context: z.RefinementCtx): (field: string, message?: string) => void {
  return (field, message) =>
    message && context.addIssue({ code: "custom", path: [field], message });
}
