import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { storable } from "@/core/basics/text";
export const nothing = z.object({});

export const id = z.string().regex(/^\w{1,64}$/, "This is not an id");

export function text(mostChars: number): z.ZodString {
  return z.string().overwrite(storable).max(mostChars);
}

/** Text from a URL. Whatever is wrong with it, the action then finds nothing by that name. */
export const urlPart = text(200).catch("");

/** True or false, or a ticked box as a form sends it. */
export const flag = z.union([z.boolean(), z.stringbool()]).default(false);

/** A number from a URL, where anything else stands for the first. */
export const pageNumber = z.coerce.number().int().min(0).max(100_000).catch(0);

export const upload = z
  .file("Choose a file first.")
  .max(limits.uploadBytes, `A file can be ${limits.uploadBytes / 1e6} MB at most.`)
  .transform(async (file) => {
    const whole = file as unknown as File;
    return { fileName: whole.name, bytes: new Uint8Array(await whole.arrayBuffer()) };
  });

export const ofStudy = z.object({ study: id });
export const ofDiscussion = z.object({ discussion: id });
/** A study's or a discussion's id. */
export const ofDataset = z.object({ dataset: id });
export const ofParticipant = z.object({ participant: id });
export const ofBatch = ofStudy.extend({ batch: z.coerce.number().pipe(z.int32()) });
