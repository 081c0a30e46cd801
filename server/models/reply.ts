import { z } from "zod";
import { storable } from "@/core/basics/text";

const thinkingStarts = /<(?:think|thinking|thought)>|\[THINK\]/;
const thinkingEnds = /<\/(?:think|thinking|thought)>|\[\/THINK\]/;

/** Some servers leave thinking in the reply, and some omit the tag that opens it. */
export function withoutThinking(text: string): string {
  const answer = text.split(thinkingEnds).at(-1) as string;
  return (answer.split(thinkingStarts)[0] as string).trim();
}

/** "Good" alone means that the discussion needs nothing. "Good point, but…" is a post. */
export function isPass(text: string): boolean {
  return /^[\s"'“”‘’`*]*good[\s.!。"'“”‘’`*]*$/i.test(text);
}

/** Gives nothing for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text, (_, item) => (typeof item === "string" ? storable(item) : item));
  } catch {
    return undefined;
  }
}

/** The text from the brace at `start` to the one that closes it. Braces in strings do not count. */
function objectAt(text: string, start: number): string {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:[^"\\]|\\.)*"|[{}]/g)) {
    if (token === "{") depth++;
    if (token === "}" && --depth === 0) return text.slice(start, start + index + 1);
  }
  return "";
}

/** Enough for any chatter, and few enough that a reply made of braces is given up quickly. */
const mostMisfits = 50;

/** Reads the last JSON object that fits, because a model that muses first gives its answer last. */
export function readJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  let found: T | undefined;
  let [readUpTo, misfits] = [0, 0];
  for (const { index } of text.matchAll(/\{\s*"/g)) {
    if (index < readUpTo) continue;
    const object = objectAt(text, index);
    const { success, data } = schema.safeParse(parseJson(object));
    if (success) [found, readUpTo] = [data, index + object.length];
    else if (++misfits === mostMisfits) break;
  }
  return found;
}

const converted = new WeakMap<z.ZodType, Record<string, unknown>>();

/** The strict form that servers enforce: every field required, and no defaults. */
export function strictSchema(schema: z.ZodType): Record<string, unknown> {
  let strict = converted.get(schema);
  if (!strict) {
    const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
      override: ({ jsonSchema }) => {
        delete jsonSchema.default;
      },
    });
    strict = rest;
    converted.set(schema, strict);
  }
  return strict;
}

function outline(schema: z.core.JSONSchema.JSONSchema): string {
  const each = (parts: unknown[]): string[] => parts.map((part) => outline(part as typeof schema));
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.anyOf) return each(schema.anyOf).join(" | ");
  if (schema.items) return `[${each([schema.items].flat()).join(", ")}]`;
  if (!schema.properties) return [schema.type ?? "any"].flat().join(" | ");
  const values = each(Object.values(schema.properties));
  return `{${Object.keys(schema.properties)
    .map((key, index) => `"${key}": ${values[index]}`)
    .join(", ")}}`;
}

const outlines = new WeakMap<object, string>();

/** Names every key in the prompt, because a server may ignore the schema without a word. */
export function formInstruction(schema: Record<string, unknown> | undefined): string {
  if (!schema) return "";
  if (!outlines.has(schema)) outlines.set(schema, outline(schema));
  return `\n\nReply with only a JSON object of this form: ${outlines.get(schema)}`;
}
