import { isOwnPicture, picturesIn } from "@/core/basics/pictures";
import { quotesIn, strayMark } from "./quotes";

/** Every text in a design or a task, with its field as a refusal names it. */
export function textsIn(value: unknown, path: string[] = []): [path: string[], text: string][] {
  if (typeof value === "string") return [[path, value]];
  if (typeof value !== "object" || value === null || path.at(-1) === "settings") return [];
  return Object.entries(value).flatMap(([key, each]) =>
    textsIn(each, [...path, Array.isArray(value) ? `item ${Number(key) + 1}` : key]),
  );
}

const quoting =
  /(?:^debrief|^consent|› (?:text|prompt|material|facilitatorBrief|briefs › item \d+)|questions › item \d+ › title)$/;

/** What would reach a participant broken. */
export function textProblems(design: object): string[] {
  return textsIn(design).flatMap(([parts, text]) => {
    const path = parts.join(" › ");
    const [quote] = quotesIn(text);
    if (quote && !quoting.test(path)) return `${path}: ${quote.mark} cannot be used here`;
    return picturesIn(text).some(({ alt, address }) => !alt && isOwnPicture(address))
      ? `${path}: Describe each picture between its square brackets, for those who cannot see it`
      : [];
  });
}

/** What will be shown, though perhaps not as it was meant. */
export function textNotes(design: object): string[] {
  return textsIn(design).flatMap(([parts, text]) => {
    const stray = strayMark(text);
    const outside = picturesIn(text).find(({ address }) => !isOwnPicture(address));
    const notes = [
      stray && `${stray} quotes nothing, and is shown as it stands.`,
      outside && "A picture from another site is shown only as its description. Upload it instead.",
    ];
    return notes.flatMap((note) => (note ? `${parts.join(" › ")}: ${note}` : []));
  });
}
