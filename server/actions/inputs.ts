import { sum } from "simple-statistics";
import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { storable } from "@/core/basics/text";
import { isZip } from "@/server/files/decode";
import type { TableFile } from "@/server/files/spreadsheet";
import { sheetsOf } from "@/server/files/workbook";

/** Looks through keys and values. It keeps its own list, because input can nest deeper than the stack. */
function isStorable(input: unknown): boolean {
  const waiting = [input];
  for (const value of waiting) {
    if (typeof value === "string" && storable(value) !== value) return false;
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) continue;
    for (const entry of Object.entries(value)) waiting.push(...entry);
  }
  return true;
}

/** Refuses a NUL or half of a surrogate pair in any field that its own schema has not cleaned. */
export function onlyStorable<Schema extends z.ZodType>(schema: Schema): Schema {
  const message = "This has an invisible character that cannot be stored. Type it again.";
  return schema.superRefine((input, context) => {
    for (const [field, value] of Object.entries(input as object))
      if (!isStorable(value)) context.addIssue({ code: "custom", path: [field], message });
  });
}

export const nothing = z.object({});

export const id = z.string().regex(/^\w{1,64}$/, "This is not an id");

export function text(mostChars: number): z.ZodString {
  return z.string().overwrite(storable).max(mostChars);
}

/** A participant's answers. A stray character is dropped from them, since a refusal would stop their saving. */
export const typedAnswers = z.unknown().overwrite((given) => {
  if (typeof given !== "object" || given === null) return given;
  const clean = (value: unknown): unknown => (typeof value === "string" ? storable(value) : value);
  return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, clean(value)]));
});

/** Text from a URL. Whatever is wrong with it, the action then finds nothing by that name. */
export const urlPart = text(200).catch("");

/** True or false, or a ticked box as a form sends it. */
export const flag = z.union([z.boolean(), z.stringbool()]).default(false);

/** A number from a URL, where anything else stands for the first. */
export const pageNumber = z.coerce.number().int().min(0).max(100_000).catch(0);

function countOf(bytes: Uint8Array, characters: string): number {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte] = (counts[byte] as number) + 1;
  return sum([...Buffer.from(characters)].map((byte) => counts[byte] as number));
}

export const anyFile = z
  .file("Choose a file first.")
  .max(limits.uploadBytes, `A file can be ${limits.uploadBytes / 1e6} MB at most.`)
  .transform(async (file) => {
    const whole = file as unknown as File;
    return { fileName: whole.name, bytes: new Uint8Array(await whole.arrayBuffer()) };
  });

/** A file of text. Millions of empty cells fit in a few megabytes, and take seconds and a gigabyte to parse. */
export const upload = anyFile
  .refine(
    ({ bytes }) => Math.max(countOf(bytes, "\n"), countOf(bytes, "\r")) <= limits.uploadLines,
    `A file can have ${limits.uploadLines.toLocaleString("en")} lines at most.`,
  )
  .refine(
    ({ bytes }) => countOf(bytes, ",;\t|{[") <= limits.uploadItems,
    `A file can have ${limits.uploadItems.toLocaleString("en")} cells or items at most.`,
  );

/** A table, as text or as a workbook. */
export const tableUpload = upload.transform(async ({ bytes }, context): Promise<TableFile> => {
  if (!isZip(bytes)) return bytes;
  const sheets = await sheetsOf(bytes);
  if (sheets.ok) return sheets.value;
  context.addIssue({ code: "custom", message: sheets.error });
  return z.NEVER;
});

export const ofStudy = z.object({ study: id });
export const ofDiscussion = z.object({ discussion: id });
/** A study's or a discussion's id. */
export const ofDataset = z.object({ dataset: id });
export const ofComparison = z.object({ comparison: id });
export const ofParticipant = z.object({ participant: id });
export const ofBatch = ofStudy.extend({ batch: z.coerce.number().pipe(z.int32()) });
