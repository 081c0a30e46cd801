import { z } from "zod";
import { explain } from "@/core/basics/explain";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import type { UploadChoices, UploadPreview } from "@/core/contract/upload";
import { crossCheck } from "@/core/study/cross-check";
import type { Design } from "@/core/study/design";
import { designSchemaFor } from "@/core/study/design";
import { decodeText } from "@/server/platform/decode";
import { readDocument } from "@/server/platform/documents";
import { listLanguages } from "@/server/platform/language";

export const designSchema = designSchemaFor(listLanguages());
export const designForm: FormSchema = JSON.parse(JSON.stringify(z.toJSONSchema(designSchema)));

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

export function designPreview(bytes: Uint8Array, { encoding }: UploadChoices): UploadPreview {
  const decoded = decodeText(bytes, encoding);
  if (!decoded.ok) return { verdict: decoded };
  const text = decoded.value.slice(0, limits.designChars).toWellFormed();
  const design = readDesignFile(decoded.value);
  if (!design.ok) return { text, verdict: design };
  const { title, groupSize, conditions } = design.value;
  const names = conditions.map(({ name }) => name).join(", ");
  return { text, verdict: succeed(`"${title}", in groups of ${groupSize}. Conditions: ${names}.`) };
}
