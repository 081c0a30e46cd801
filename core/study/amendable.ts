import type { Design } from "./design";
import { textsIn } from "./design-texts";

/** A field that can still be changed after launch, with its value as text. */
export interface Amendable {
  field: string;
  value: string;
  isNumber: boolean;
}

/** Words that people only read. Choices are stored in answers, and prompts are the treatment, so neither is here. */
const wording =
  /^(?:title|summary|consent|debrief)$|item \d+ › (?:title|text)$|(?:^topics › item \d+|› topic)(?: › (?:question|material))?$|› briefs › item \d+$/;

export function amendableIn(design: Design): Amendable[] {
  const { places, spendingCap = "" } = design.recruit;
  return [
    { field: "recruit › places", value: String(places), isNumber: true },
    { field: "recruit › spendingCap", value: String(spendingCap), isNumber: true },
    ...textsIn(design)
      .map(([path, value]) => ({ field: path.join(" › "), value, isNumber: false }))
      .filter(({ field, value }) => value && wording.test(field)),
  ];
}

export function withAmended(design: Design, field: string, value: unknown): unknown {
  const copy = structuredClone(design);
  const keys = field
    .split(" › ")
    .map((part) => (part.startsWith("item ") ? Number(part.slice(5)) - 1 : part));
  type Holder = Record<string | number, unknown>;
  const holder = keys.slice(0, -1).reduce((within: Holder, key) => within[key] as Holder, copy);
  holder[keys.at(-1) as string] = value;
  return copy;
}
