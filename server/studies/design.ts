import { z } from "zod";
import { explain } from "@/core/basics/explain";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import { mappingOf } from "@/core/contract/form-paths";
import type { UploadChoices, UploadPreview } from "@/core/contract/upload";
import { analysisProblems } from "@/core/study/analysis/analysis-plan";
import { checkFlow } from "@/core/study/check-flow";
import { crossCheck } from "@/core/study/cross-check";
import type { Design } from "@/core/study/design";
import { designSchemaFor } from "@/core/study/design";
import type { PlanWording } from "@/core/study/plan";
import { decodeText } from "@/server/platform/decode";
import { readDocument } from "@/server/platform/documents";
import { languageOf, listLanguages } from "@/server/platform/language";
import { takePicturesOut } from "@/server/platform/pictures";

export const designSchema = designSchemaFor(listLanguages());
export const designForm: FormSchema = JSON.parse(JSON.stringify(z.toJSONSchema(designSchema)));

export const planWording = ({ language }: Design): PlanWording =>
  languageOf(language).catalogue.ui.study;

export function parseDesign(input: unknown): Outcome<Design> {
  const { data, error } = designSchema.safeParse(input);
  if (error) return fail(explain(error));
  const crossed = crossCheck(data);
  const problems =
    crossed.length > 0
      ? crossed
      : [...checkFlow(data, planWording(data)), ...analysisProblems(data)];
  return problems.length > 0 ? fail(problems.slice(0, 8).join("\n")) : succeed(data);
}

/** Whether the field that these names lead to, through any lists, takes only words. */
function holdsText(fields: string[]): boolean {
  const itemOf = (schema?: FormSchema): FormSchema | undefined => schema?.items ?? schema;
  const field = fields.reduce<FormSchema | undefined>(
    (schema, name) => itemOf(schema && mappingOf(schema).properties?.[name]),
    designForm,
  );
  return field?.type === "string";
}

/** The design points at the file's pictures, which whoever stores it must store too. */
export function readDesignFile(
  text: string,
  read: typeof readDocument = readDocument,
): Outcome<Design> {
  const document = read(takePicturesOut(text).text, holdsText);
  return document.ok ? parseDesign(document.value) : document;
}

export function designPreview(bytes: Uint8Array, { encoding }: UploadChoices): UploadPreview {
  const decoded = decodeText(bytes, encoding);
  if (!decoded.ok) return { verdict: decoded };
  const text = takePicturesOut(decoded.value).text.slice(0, limits.designChars).toWellFormed();
  const design = readDesignFile(decoded.value);
  if (!design.ok) return { text, verdict: design };
  const { title, groupSize, conditions } = design.value;
  const names = conditions.map(({ name }) => name).join(", ");
  return { text, verdict: succeed(`"${title}", in groups of ${groupSize}. Conditions: ${names}.`) };
}
