import { withoutClaimsToPay } from "@/core/study/pay";
import type { Scope } from "@/server/analysis/scope";
import { presets } from "@/server/facilitation/kinds/presets";
import { settingsFor } from "@/server/facilitation/treatment";
import { orStop } from "@/server/platform/fault";
import { languageOf, listLanguages } from "@/server/platform/language";
import { asRun } from "@/server/studies/design/rehearsal-design";
import { modelNameOf, promptedSteps } from "@/server/studies/design/treatments";
import { designSchema } from "@/server/studies/read-design";
import { writerInstructions } from "@/server/studies/running/group-steps";
import { toStored } from "@/server/studies/stored-design";
import type { Study } from "@/server/studies/study";
import type { ModelRecord } from "./model-record";
import type { Publish } from "./table";

/** Values that are Milliner's own terms. A file with one of them masked could not be read again. */
const terms =
  /^(?:type|language|source|facilitator|preset|engine|model|rule|conditions|order|topicOrder|opensAt|controlAccess|controls|id|answer|pairedWith|showIf|scale|outcome)$/;

function mapTexts(value: unknown, change: (text: string) => string, key = ""): unknown {
  if (typeof value === "string") return terms.test(key) ? value : change(value);
  if (Array.isArray(value)) return value.map((each) => mapTexts(each, change, key));
  if (!value || typeof value !== "object" || key === "controls") return value;
  return Object.fromEntries(
    Object.entries(value).map(([field, each]) => [
      field,
      // A question's name is the name of its column.
      (key === "questions" || key === "groupStep") && field === "name"
        ? each
        : mapTexts(each, change, field),
    ]),
  );
}

let builtIn: Set<string> | undefined;

/** Whether Milliner wrote it. It then names nobody, even if a Ms Green is on the roster. */
export function isBuiltIn(text: string): boolean {
  if (!builtIn) {
    const found = new Set([...presets.keys(), "Host"]);
    const add = (value: unknown): unknown => mapTexts(value, (each) => String(found.add(each)));
    for (const { code } of listLanguages()) {
      const language = languageOf(code);
      add(language.catalogue.pseudonyms);
      for (const preset of presets.values()) {
        const settings = orStop(settingsFor(preset));
        add([settings, preset.kind.cast(settings, language).agents]);
      }
    }
    builtIn = found;
  }
  return builtIn.has(text);
}

/** Instructions are Milliner's own words around a researcher's settings, and only those can name anyone. */
function maskedWithin(instructions: string[], settings: unknown, publish: Publish): string[] {
  let masked = instructions;
  mapTexts(settings, (own) => {
    const published = publish(own, "design");
    if (published !== own) masked = masked.map((text) => text.replaceAll(own, () => published));
    return own;
  });
  return masked;
}

function groupStepInstructions({ design, treatments }: Study, hash: string): string[] {
  const steps = design.conditions
    .filter(({ name }) => treatments[name] === hash)
    .flatMap((condition) => promptedSteps(design, condition));
  return [...new Set(steps.map((step) => writerInstructions(step, design)))];
}

/** The files that hold a researcher's own wording. Consent forms and prompts can name people too. */
export function wordingFiles(
  { study, task, treatments, frozenTreatments }: Scope,
  publish: Publish,
  record: ModelRecord,
): Record<string, unknown> {
  const masked = (value: unknown): unknown => mapTexts(value, (text) => publish(text, "design"));
  const facilitators = [...frozenTreatments].map(([hash, { model, writer, ...rest }]) => [
    hash,
    {
      ...(masked(rest) as object),
      model: model?.name,
      writer: writer?.name,
      modelVersions: record.versionsOf(hash),
      instructions: [
        ...maskedWithin(record.instructionsOf(hash), rest.settings, publish),
        ...(study && writer ? groupStepInstructions(study, hash) : []),
      ],
    },
  ]);
  const files = { "facilitators.json": Object.fromEntries(facilitators) };
  if (!study) return task ? { ...files, "task.json": masked(task) } : files;
  const design = withoutClaimsToPay(designSchema.parse(asRun(study.design)));
  // A saved facilitator exists only on this server, so each is written out in full.
  const conditions = design.conditions.map((condition) => {
    const treatment = treatments.get(study.treatments[condition.name] ?? "");
    return {
      ...condition,
      facilitator: treatment?.preset,
      settings: treatment?.settings,
      model: modelNameOf(treatment),
    };
  });
  return { ...files, "design.json": masked(toStored({ ...design, conditions })) };
}
