import { z } from "zod";
import { type Outcome, problemsIn, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import { schemaAt } from "@/core/contract/form-paths";
import { refuseInForm } from "@/core/contract/form-problems";
import type { CostedPower, Power, SampleSizeView } from "@/core/contract/planning";
import { analysisPlanOf, exclusionsInWords } from "@/core/study/analysis/analysis-plan";
import { assumptionsSchema } from "@/core/study/analysis-schema";
import type { Design } from "@/core/study/design";
import { expectedMinutes } from "@/core/study/duration";
import { differencesIn } from "@/server/analysis/planning/differences";
import { describePower, sampleSizeFor } from "@/server/analysis/planning/power";
import { dataDescription } from "@/server/export/papers/data-description";
import { preregistration } from "@/server/export/papers/preregistration";
import type { Treatment } from "@/server/facilitation/treatment";
import { urlOf } from "@/server/models/providers";
import { expectedCost } from "@/server/simulation/cost-estimate";
import { revisionOf, type Studies } from "@/server/studies/design/studies";
import { modelsOf, pinsOf } from "@/server/studies/design/study-models";
import { designHashOf, draftTreatments, lackOfModel } from "@/server/studies/design/treatments";
import { designForm } from "@/server/studies/read-design";
import type { Study } from "@/server/studies/study";
import { action } from "./action";
import { ofStudy, text } from "./inputs";
import { onStudy } from "./permissions";

const assumption = z.coerce.number().optional();

/** What to assume in place of the plan's own figures. */
const assumptions = z.object({
  controlPercent: assumption,
  effectPoints: assumption,
  effectSd: assumption,
  dropoutPercent: assumption,
});

const assumptionsForm = schemaAt(designForm, "analysis › power") ?? {};

const withPlaces = (design: Design, places: number): Design => ({
  ...design,
  recruit: { ...design.recruit, places },
});

/** The facilitators that launch would record. A document that named any others would carry the wrong hash. */
async function asLaunched(
  studies: Studies,
  study: Study,
): Promise<Outcome<Map<string, Treatment>>> {
  const { design, status } = study;
  const found = await studies.treatmentsOf(study);
  if (!found.ok || status !== "draft") return found;
  const lacks = design.conditions.flatMap(
    (each) => lackOfModel(design, each, found.value.get(each.name) as Treatment) ?? [],
  );
  return lacks.length > 0 ? refuseInForm(designForm, design, lacks, "needs-model") : found;
}

export const readPlan = action({
  input: ofStudy,
  permission: onStudy("view"),
  async run({ studies, library }, _, { study, can }) {
    const { design, status } = study;
    const plan = analysisPlanOf(design);
    const asRun = await asLaunched(studies, study);
    const treatments = asRun.ok ? asRun : await draftTreatments(library, design);
    if (!treatments.ok) return treatments;
    return succeed({
      ...plan,
      exclusions: exclusionsInWords(plan),
      frozen: status !== "draft",
      revision: can("edit") && status === "draft" ? revisionOf(design) : undefined,
      conditions: design.conditions.map(({ name }) => name),
      differences: differencesIn(design, treatments.value),
      lacking: asRun.ok ? undefined : asRun.error,
    });
  },
  audit: "only-reads",
});

/** The power and the cost of the design's places, and of those that it needs. Nothing, if it compares no conditions. */
export const readSampleSize = action({
  input: ofStudy
    .extend(assumptions.shape)
    .extend({ payPerHour: z.coerce.number().min(0).max(1_000).optional() }),
  permission: onStudy("view"),
  async run({ studies, endpoints }, { study: _, payPerHour, ...given }, { study }) {
    const { design, plan } = study;
    const own = analysisPlanOf(design);
    const assumed = parse(assumptionsSchema, { ...own.power, ...given });
    if (!assumed.ok) return refuseInForm(assumptionsForm, given, problemsIn(assumed));
    const size = sampleSizeFor(design, { ...own, power: assumed.value });
    if (!size) return succeed(undefined);
    const treatments = await studies.treatmentsOf(study);
    const costAt = treatments.ok && (await expectedCost(study, treatments.value, endpoints));
    const [minutes, rate] = [
      expectedMinutes(design, plan),
      payPerHour ?? design.recruit.waitPayPerHour,
    ];
    const costed = (power: Power): CostedPower => ({
      ...power,
      pay: (power.places * minutes * rate) / 60,
      model: costAt ? costAt(power.places) : undefined,
    });
    return succeed<SampleSizeView | undefined>({
      sentence: describePower(size),
      assumed: assumed.value,
      broken: size.broken,
      minutes,
      payPerHour: rate,
      currency: design.recruit.currency,
      planned: costed(size.planned),
      needed: size.needed && costed(size.needed),
    });
  },
  audit: "only-reads",
});

/** Puts a number of places in a draft, with the assumptions behind it. That declares its plan as it stands. */
export const adoptSampleSize = action({
  input: ofStudy.extend({ revision: text(64), places: z.int(), power: assumptionsSchema }),
  permission: onStudy("edit"),
  run({ studies }, { revision, places, power }, { study: { id, design } }) {
    const analysis = { outcome: analysisPlanOf(design).primary?.name, ...design.analysis, power };
    return studies.update(id, { ...withPlaces(design, places), analysis }, revision);
  },
  audit: ({ places }) => `Set the places to ${places}, from the power analysis`,
});

/** The value is a Markdown file. */
export const downloadDraft = action({
  input: ofStudy.extend({ document: z.enum(["preregistration", "data-description"]) }),
  permission: onStudy("view"),
  async run({ studies, endpoints }, { document }, { study }) {
    const { design, plan, designHash } = study;
    const treatments = await asLaunched(studies, study);
    if (!treatments.ok) return treatments;
    const drafted = {
      design,
      plan,
      treatments: treatments.value,
      analysisPlan: analysisPlanOf(design),
      own: (words: string): string => words,
      hash: designHash ?? designHashOf(study.storedDesign, treatments.value).designHash,
      launched: Boolean(designHash),
    };
    if (document === "preregistration") return succeed(preregistration(drafted));
    const pins = pinsOf(await modelsOf(endpoints, study, treatments.value));
    const hosts = Object.entries(pins).map(([id, pin]) => [id, new URL(urlOf(pin)).host] as const);
    return succeed(dataDescription(drafted, new Map(hosts)));
  },
  audit: "only-reads",
});
