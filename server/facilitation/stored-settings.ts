import { type Bag, isBag } from "@/core/contract/form-fields";
import type { Design } from "@/core/study/design";
import { presets } from "./kinds/presets";
import { usualPosts } from "./kinds/timed/settings";
import type { Treatment } from "./treatment";

// Brings facilitators' settings up to date as they are read, so nothing else knows an earlier form.

/** Release 0.1.0 had a setting for the text of each of `timed`'s three posts, and for the times of two. */
function withListedPosts(settings: Bag): Bag {
  const { opening, halfway, halfwayPercent, finalCall, finalCallPercent, ...rest } = settings;
  let posts = rest.posts ?? Object.values(usualPosts);
  for (const [usual, text, atPercent] of [
    [usualPosts.opening, opening, undefined],
    [usualPosts.halfway, halfway, halfwayPercent],
    [usualPosts.finalCall, finalCall, finalCallPercent],
  ] as const) {
    if (!Array.isArray(posts) || (text ?? atPercent) === undefined) continue;
    const index = posts.findIndex((each) =>
      usual.marks === "nothing" ? each?.atPercent === 0 : each?.marks === usual.marks,
    );
    const was = posts[index] ?? usual;
    const post = { ...was, text: text ?? was.text, atPercent: atPercent ?? was.atPercent };
    rest.posts = posts = index < 0 ? [...posts, post] : posts.with(index, post);
  }
  return rest;
}

/** Settings from a design or a file, which may give only some. Whatever is wrong is left for the schema to say. */
export function writtenSettings<Settings>(preset: string, settings: Settings): Settings | Bag {
  return preset === "timed" && isBag(settings) ? withListedPosts(settings) : settings;
}

/** Features that are on by default, and that a facilitator from before them goes on without. */
const withoutLaterFeatures: Record<string, Bag> = {
  "six-hats": { goRounds: false, flagsAbuse: false },
  human: { flagsAbuse: false },
};

/** Settings that were saved or frozen, and so give every one that their release had. */
export function storedSettings(preset: string, settings: unknown): unknown {
  return { ...withoutLaterFeatures[preset], ...(writtenSettings(preset, settings) as Bag) };
}

/** A frozen treatment as it runs today. Its hash still names `body`. */
export function storedTreatment(body: unknown): Treatment {
  const treatment = body as Treatment;
  const settings = storedSettings(treatment.preset, treatment.settings);
  // A study can be exported even if its facilitator has since been taken out of the code.
  const schema = presets.get(treatment.preset)?.kind.settings;
  return { ...treatment, settings: schema ? schema.parse(settings) : settings };
}

/** A design with each condition's own settings up to date. */
export function withPresentSettings(design: Design): Design {
  const conditions = design.conditions.map((each) =>
    each.settings ? { ...each, settings: writtenSettings(each.facilitator, each.settings) } : each,
  );
  return { ...design, conditions };
}
