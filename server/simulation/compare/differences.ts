import { z } from "zod";
import { type Both, both } from "@/core/contract/compare";
import type { FormSchema } from "@/core/contract/form";
import { presetOf, type Treatment } from "@/server/facilitation/treatment";

type Difference = Both<string> & { setting: string };

function inWords(value: unknown, field: FormSchema): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value)) return value.map((item) => inWords(item, field.items ?? {})).join("\n");
  if (typeof value !== "object" || value === null)
    return field.labels?.[String(value)] ?? String(value ?? "");
  return Object.entries(field.properties ?? {})
    .map(([key, part]) => inWords((value as Record<string, unknown>)[key], part))
    .join(" · ");
}

/** Of two long prompts, only the sentences that the other lacks. */
function withoutCommonSentences(texts: Both<string>): Both<string> {
  const { a, b } = both((side) => texts[side].split(/(?<=[.?!。]\s|\n)/));
  const only = (own: string[], other: string[]): string =>
    own
      .map((sentence) => (other.some((each) => each.trim() === sentence.trim()) ? "… " : sentence))
      .join("")
      .replace(/(… )+/g, "… ");
  return Math.max(a.length, b.length) > 4 ? { a: only(a, b), b: only(b, a) } : texts;
}

function differing(field: FormSchema, titles: string[], a: unknown, b: unknown): Difference[] {
  if (field.properties) {
    return Object.entries(field.properties).flatMap(([key, part]) =>
      differing(part, [...titles, part.title ?? key], Object(a)[key], Object(b)[key]),
    );
  }
  const words = { a: inWords(a, field), b: inWords(b, field) };
  return words.a === words.b
    ? []
    : [{ setting: titles.join(" › "), ...withoutCommonSentences(words) }];
}

/** For two facilitators of one kind, the settings in which they differ. It tells one edit's comparison from the next. */
export function differencesOf({ a, b }: Both<Treatment>): Difference[] {
  const { kind } = presetOf(a);
  if (kind !== presetOf(b).kind) return [];
  const form = z.toJSONSchema(kind.settings, { io: "input" }) as FormSchema;
  return differing(form, [], a.settings, b.settings);
}
