import retired from "spdx-license-ids/deprecated.json" with { type: "json" };
import current from "spdx-license-ids/index.json" with { type: "json" };
import { z } from "zod";
import { storable } from "@/core/basics/text";

const identifiers = new Map([...current, ...retired].map((id) => [id.toLowerCase(), id]));
/** "cc by 4.0" is CC-BY-4.0. */
const identifierOf = (typed: string): string | undefined =>
  identifiers.get(typed.toLowerCase().replace(/\s+/g, "-"));

const line = (most: number): z.ZodString => z.string().overwrite(storable).trim().max(most);

export const publicationSchema = z.object({
  license: line(100)
    .refine(identifierOf, "Give an SPDX identifier, such as CC-BY-4.0, CC0-1.0 or ODbL-1.0")
    .transform(identifierOf)
    .optional(),
  /** A list, or a form's text with an author on each line. */
  authors: z
    .preprocess(
      (given) => (typeof given === "string" ? given.split("\n") : given),
      z
        .array(line(200))
        .max(200)
        .overwrite((all) => all.filter(Boolean)),
    )
    .optional(),
  citation: line(2_000).optional(),
});

/** The usual licences of open data are spelt out. Any other goes by its identifier. */
const titles: Record<string, string> = {
  "CC-BY-4.0": "Creative Commons Attribution 4.0 International",
  "CC0-1.0": "Creative Commons Zero v1.0 Universal",
  "ODbL-1.0": "Open Data Commons Open Database License v1.0",
};

/** A licence as a Data Package states it. */
export function licenseOf(name: string): { name: string; title: string; path: string } {
  return { name, title: titles[name] ?? name, path: `https://spdx.org/licenses/${name}.html` };
}
