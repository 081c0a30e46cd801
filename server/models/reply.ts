import { z } from "zod";
import { storable } from "@/core/basics/text";

/** Some servers leave thinking in the reply, and some omit the tag that opens it. */
export function withoutThinking(text: string): string {
  const end = text.lastIndexOf("</think>");
  const answer = end < 0 ? text : text.slice(end + "</think>".length);
  return (answer.split("<think>")[0] as string).trim();
}

/** "Good" alone means that the discussion needs nothing. "Good point, but…" is a post. */
export function isPass(text: string): boolean {
  return /^[\s"'“”‘’`*]*good[\s.!。"'“”‘’`*]*$/i.test(text);
}

/** Reads the JSON object in a reply, whatever fence or chatter surrounds it. */
export function readJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    const object = text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
    const value = JSON.parse(object, (_, item) =>
      typeof item === "string" ? storable(item) : item,
    );
    return schema.safeParse(value).data;
  } catch {
    return undefined;
  }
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
