import { explain } from "@/core/basics/explain";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import { crossCheck } from "@/core/study/cross-check";
import type { Design } from "@/core/study/design";
import { designSchemaFor } from "@/core/study/design";
import { readDocument } from "@/server/platform/documents";
import { listLanguages } from "@/server/platform/language";
export const designSchema = designSchemaFor(listLanguages());

export function parseDesign(input: unknown): Outcome<Design> {
  const { data, error } = designSchema.safeParse(input);
  if (error) return fail(explain(error));
  const problems = crossCheck(data);
  return problems.length > 0 ? fail(problems.slice(0, 8).join("\n")) : succeed(data);
}

export function readDesignFile(text: string): Outcome<Design> {
  const document = readDocument(text);
  return document.ok ? parseDesign(document.value) : document;
}
