import { z } from "zod";
import { limits } from "@/core/basics/limits";
import type { Outcome, Problem } from "@/core/basics/outcome";
import { refuse, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import type { FormSchema } from "@/core/contract/form";
import { mappingOf } from "@/core/contract/form-paths";
import type { UploadChoices, UploadPreview } from "@/core/contract/upload";
import { analysisProblems } from "@/core/study/analysis/analysis-plan";
import { checkFlow } from "@/core/study/check-flow";
import { crossCheck } from "@/core/study/cross-check";
import type { Design } from "@/core/study/design";
import { designSchemaFor } from "@/core/study/design";
import type { PlanWording } from "@/core/study/plan";
import { withPresentSettings } from "@/server/facilitation/stored-settings";
import { decodeText } from "@/server/files/decode";
import { takePicturesOut } from "@/server/files/pictures";
import { readDocument } from "@/server/platform/documents";
import { languageOf, listLanguages } from "@/server/platform/language";

export const designSchema = designSchemaFor(listLanguages());
export const designForm: FormSchema = JSON.parse(JSON.stringify(z.toJSONSchema(designSchema)));

export const planWording = ({ language }: Design): PlanWording =>
  languageOf(language).catalogue.ui.study;

/** What is wrong between fields that are each right in themselves. */
export function problemsBetween(design: Design): Problem[] {
  return [
    ...crossCheck(design),
    ...checkFlow(design, planWording(design)),
    // Outcomes are read from the plan, and there is none while a condition lacks a topic.
    ...(design.topics.length > 0 || design.conditions.every(({ topic }) => topic)
      ? analysisProblems(design)
      : []),
  ];
}

export function parseDesign(input: unknown): Outcome<Design> {
  const design = parse(designSchema, input);
  const problems = design.ok ? problemsBetween(design.value) : [];
  return problems.length > 0 ? refuse(problems) : design;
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

/** What a design file says, unchecked. It points at the file's pictures, which whoever stores it must store too. */
export function designDocument(text: string): Outcome<unknown> {
  return readDocument(takePicturesOut(text).text, holdsText);
}

export function readDesignFile(text: string): Outcome<Design> {
  const document = designDocument(text);
  const design = document.ok ? parseDesign(document.value) : document;
  return design.ok ? succeed(withPresentSettings(design.value)) : design;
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
