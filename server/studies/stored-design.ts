import { type Outcome, succeed } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import { type Bag, isBag } from "@/core/contract/form-fields";
import { isUnset, mappingOf } from "@/core/contract/form-paths";
import type { Design } from "@/core/study/design";
import { withPresentSettings } from "@/server/facilitation/stored-settings";
import { fingerprint } from "@/server/platform/tokens";
import { designDocument, designForm, parseDesign } from "./read-design";

// A design as it is stored, hashed and written to a file. It is brought up to date here as it is
// read, so nothing else knows an earlier form.

/** Only for storing and hashing. `fromStored` gives the design. */
export type StoredDesign = { readonly [stored]: true };
declare const stored: unique symbol;

type Change = (bag: Bag, fields: Record<string, FormSchema>, twin: Bag) => Bag;

/** A copy of `value` in which each mapping, at any depth, has been through `change`, beside its twin in `other`. */
function mapBags(schema: FormSchema, value: unknown, other: unknown, change: Change): unknown {
  const { items, properties } = mappingOf(schema);
  const twin = (other ?? {}) as Bag;
  if (items && Array.isArray(value))
    return value.map((each, at) => mapBags(items, each, twin[at], change));
  if (!properties || !isBag(value)) return value;
  return Object.fromEntries(
    Object.entries(change(value, properties, twin)).map(([name, each]) => [
      name,
      mapBags(properties[name] ?? {}, each, twin[name], change),
    ]),
  );
}

/**
 * Leaves out the `sparse` fields that are at their defaults, so a release that adds one changes no
 * design's hash. Those that the design's `source` spelt out stay, since its hash has them.
 */
export function toStored(design: object, source?: unknown): StoredDesign {
  return mapBags(designForm, design, source, (bag, fields, spelt) => {
    const isImplied = (name: string): boolean =>
      Boolean(fields[name]?.sparse) &&
      spelt[name] === undefined &&
      isUnset(fields[name], bag[name]);
    return Object.fromEntries(Object.entries(bag).filter(([name]) => !isImplied(name)));
  }) as StoredDesign;
}

/** One hash of a design and of its treatments' hashes, which are by condition. */
export function hashOf(design: StoredDesign, treatments: Record<string, string>): string {
  return fingerprint({ design, treatments });
}

/** A stored design is not checked again, so it opens even if it breaks a later rule. */
export function fromStored(design: StoredDesign): Design {
  const whole = mapBags(designForm, design, undefined, (bag, fields) => {
    const lacking = Object.entries(fields).filter(([name, { sparse }]) => sparse && !(name in bag));
    return { ...bag, ...Object.fromEntries(lacking.map(([name, field]) => [name, field.default])) };
  });
  return withPresentSettings(whole as Design);
}

/** Reads a design file into the form in which it is stored. */
export function storedFile(text: string): Outcome<StoredDesign> {
  const document = designDocument(text);
  if (!document.ok) return document;
  const design = parseDesign(document.value);
  return design.ok ? succeed(toStored(design.value, document.value)) : design;
}
