import { type Problem, problemAt } from "@/core/basics/outcome";
import type { Path } from "@/core/basics/paths";
import { isOwnPicture, picturesIn } from "@/core/basics/pictures";
import { quotesIn, strayMark } from "./quotes";

/** Every text in a design or a task. */
export function textsIn(value: unknown, path: Path = []): [path: Path, text: string][] {
  if (typeof value === "string") return [[path, value]];
  if (typeof value !== "object" || value === null || path.at(-1) === "settings") return [];
  return Object.entries(value).flatMap(([key, each]) =>
    textsIn(each, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

/** Whether quotes are filled in there. They never are in a task that stands alone, outside a design. */
function canQuote(path: Path): boolean {
  const [field, owner] = path.filter((key) => typeof key === "string").reverse();
  if (!owner) return field === "consent" || field === "debrief";
  if (field === "title") return owner === "questions";
  return ["text", "prompt", "material", "facilitatorBrief", "briefs"].includes(field as string);
}

/** What would reach a participant broken. */
export function textProblems(design: object): Problem[] {
  return textsIn(design).flatMap(([path, text]) => {
    const quote = quotesIn(text)[0]?.mark;
    if (quote && !canQuote(path))
      return { path, message: `${quote} cannot be used here`, params: { quote } };
    return picturesIn(text).some(({ alt, url }) => !alt && isOwnPicture(url))
      ? problemAt(
          path,
          "Describe each picture between its square brackets, for those who cannot see it",
        )
      : [];
  });
}

/** What will be shown, though perhaps not as it was meant. */
export function textNotes(design: object): Problem[] {
  return textsIn(design).flatMap(([path, text]) => {
    const stray = strayMark(text);
    const outside = picturesIn(text).find(({ url }) => !isOwnPicture(url));
    const notes = [
      stray && `${stray} quotes nothing, and is shown as it stands.`,
      outside && "A picture from another site is shown only as its description. Upload it instead.",
    ];
    return notes.flatMap((note) => (note ? problemAt(path, note) : []));
  });
}
