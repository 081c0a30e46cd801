import { type Document, isPair, parseDocument, visit } from "yaml";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { storable } from "@/core/basics/text";

export function tooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => tooDeep(item, depth - 1));
}

const tooLong = fail(
  `The file is longer than ${limits.designChars.toLocaleString("en")} characters.`,
  "too-large",
);
const nested = fail(`The file is nested more than ${limits.designDepth} levels deep.`, "too-large");

/** The file that a value would be saved as. */
export function asDocument(value: unknown): Outcome<string> {
  return tooDeep(value, limits.designDepth)
    ? nested
    : succeed(JSON.stringify(value ?? null, null, 2));
}

const clean = (_key: unknown, item: unknown): unknown =>
  typeof item === "string" ? storable(item) : (item ?? undefined);

/** Reads what `asDocument` wrote, under the same limit as any file, and without the YAML parser, which would hold up live rooms. */
export function readOwnDocument(text: string): Outcome<unknown> {
  return text.length > limits.designChars ? tooLong : succeed(JSON.parse(text, clean));
}

/** YAML reads a bare 007, 1.50 or True as a value, which would come back as other words. */
function keepWording(document: Document, isText: (fields: string[]) => boolean): void {
  visit(document, {
    Scalar(place, node, above) {
      if (place === "key" || !["number", "boolean"].includes(typeof node.value)) return;
      if (isText(above.filter(isPair).map(({ key }) => String(key)))) node.value = node.source;
    },
  });
}

/** Reads a design or a facilitator, written as YAML or as JSON, which is YAML too. */
export function readDocument(
  text: string,
  isText?: (fields: string[]) => boolean,
): Outcome<unknown> {
  if (text.length > limits.designChars) return tooLong;
  if (!text.trim()) return fail("The file is empty.");
  if (text.includes("\uFFFD"))
    return fail("The file is not UTF-8. Save it as UTF-8 and try again.");
  // The parser recurses, so absurd nesting is refused before it starts.
  if (/(?:[[{]\s*){100}|(?:- +){100}/.test(text)) return nested;
  try {
    const document = parseDocument(text);
    const [error] = document.errors;
    if (error) return fail(`${error.message.split("\n")[0]?.replace(/:$/, "")}.`);
    if (isText) keepWording(document, isText);
    const value = document.toJS({ maxAliasCount: 100, reviver: clean });
    return tooDeep(value, limits.designDepth) ? nested : succeed(value);
  } catch (error) {
    return error instanceof RangeError ? nested : fail(`${(error as Error).message}.`);
  }
}
