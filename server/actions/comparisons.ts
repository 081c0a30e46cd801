import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { sides } from "@/core/contract/compare";
import { uploadChoices } from "@/core/contract/upload";
import { editedFacilitator } from "@/server/facilitation/edited-facilitator";
import { recordingSchema } from "@/server/files/transcripts/recording";
import { readRecordings } from "@/server/files/transcripts/recordings";
import { jobId } from "@/server/platform/jobs";
import type { Order } from "@/server/simulation/compare/comparisons";
import { sampleDiscussions, samplesTitle } from "@/server/simulation/compare/samples";
import { planOf } from "@/server/simulation/compare/stored";
import type { Study } from "@/server/studies/study";
import { action, type Caller, type Permission } from "./action";
import { id, ofComparison, text, upload } from "./inputs";
import { onComparison, onStudy, type SignedIn, signedIn } from "./permissions";

const facilitator = z
  .union([text(100), editedFacilitator], "Give a facilitator's name, or the contents of its file")
  .describe("A preset, a saved version such as Pooler@1, or the contents of a facilitator's file.");
const capUsd = z.number().min(0.01).max(100_000).optional();

const orderForm = z.object({
  a: facilitator,
  b: facilitator,
  withoutModel: z
    .enum([...sides, "both"])
    .optional()
    .describe("The side that runs on its script, with no model."),
  judge: text(200)
    .optional()
    .describe("A connection's name or its model's. The default if absent."),
  study: id.optional().describe("Compare on this study's discussions, at its cost."),
  discussions: z
    .array(recordingSchema)
    .min(1)
    .max(limits.comparedDiscussions)
    .optional()
    .describe("In replay's format. With neither these nor a study, the samples are used."),
  file: upload.optional(),
  choices: uploadChoices.optional(),
  limit: z
    .int()
    .min(1)
    .max(limits.comparedDiscussions)
    .optional()
    .describe("Only the first so many."),
  editing: text(100).optional(),
  pace: z
    .object({ latencyMs: z.number().min(0), patienceMs: z.number().min(1), atOnce: z.int().min(1) })
    .partial()
    .optional(),
});

/** Comparing on a study sends its text to models and spends its money, which a viewer may not do. */
const mayOrder: Permission<SignedIn & { study?: Study }> = (services, caller, input) =>
  (input.study === undefined ? signedIn : onStudy("edit"))(services, caller, input);

function orderOf(
  { discussions, file, choices, pace, ...form }: z.output<typeof orderForm>,
  { study, operator }: Caller & { study?: Study },
): Outcome<Order> {
  const from = (source: Order["source"]): Outcome<Order> =>
    succeed({ ...form, source, pace: operator ? pace : undefined });
  if ([study, discussions, file].filter(Boolean).length > 1)
    return fail("Give a study or discussions, and not both.");
  if (study) {
    const kind = study.simulated ? "Simulated people, in a rehearsal of" : "The study";
    return from({ title: `${kind} "${study.title}"`, studyId: study.id });
  }
  if (discussions) return from({ title: "Discussions from a script", recordings: discussions });
  if (!file) return from({ title: samplesTitle, recordings: sampleDiscussions() });
  const read = readRecordings(file.fileName, file.bytes, form.limit, choices);
  return read.ok ? from({ title: `The file ${file.fileName}`, recordings: read.value }) : read;
}

/** It calls no model. */
export const estimateComparison = action({
  input: orderForm,
  permission: mayOrder,
  async run({ comparisons }, form, who) {
    const order = orderOf(form, who);
    return order.ok ? comparisons.estimate(order.value) : order;
  },
  audit: () => "Estimated the cost of a comparison",
});

/** The value is the new comparison's id. */
export const startComparison = action({
  input: orderForm.extend({ capUsd: capUsd.describe("In dollars. The estimate's cap if absent.") }),
  permission: mayOrder,
  async run({ comparisons }, { capUsd, ...form }, who) {
    const order = orderOf(form, who);
    return order.ok ? comparisons.start(order.value, who.account.id || undefined, capUsd) : order;
  },
  audit: () => "Started a comparison of two facilitators",
});

export const stopComparison = action({
  input: ofComparison,
  permission: onComparison("edit"),
  run: ({ comparisons }, { comparison }) => comparisons.stop(comparison).then(() => succeed()),
  audit: () => "Stopped a comparison",
});

export const resumeComparison = action({
  input: ofComparison.extend({ capUsd: capUsd.describe("A new cap, in dollars.") }),
  permission: onComparison("edit"),
  run: ({ comparisons }, { capUsd }, { comparison }) => comparisons.resume(comparison, capUsd),
  audit: () => "Went on with a comparison",
});

export const shareComparison = action({
  input: ofComparison.extend({ shared: z.boolean() }),
  permission: onComparison("edit"),
  async run({ db }, { comparison: id, shared }, { studyId }) {
    if (studyId) return fail("This is as open as its study. Share the study instead.", "conflict");
    await db.comparison.updateMany({ where: { id }, data: { shared } });
    return succeed();
  },
  audit: ({ shared }) => (shared ? "Shared a comparison" : "Stopped sharing a comparison"),
});

/** Saves the editor's draft as it was compared, whatever has been typed there since. */
export const saveComparedDraft = action({
  input: ofComparison,
  permission: onComparison("edit"),
  async run({ library }, _, { comparison, account }) {
    const { a, editing } = planOf(comparison);
    if (!editing) return fail("This comparison has no draft to save.", "conflict");
    const saved = await library.save(account.id, { ...a, endpointId: editing.endpointId });
    return saved.ok ? succeed(`Saved as ${saved.value.replace("@", ", version ")}.`) : saved;
  },
  audit: () => "Saved a compared draft as a version of its facilitator",
});

export const deleteComparison = action({
  input: ofComparison,
  permission: onComparison("edit"),
  async run({ db }, { comparison: id }) {
    await db.comparison.deleteMany({ where: { id } });
    await db.job.deleteMany({ where: { id: jobId("compare", id) } });
    return succeed();
  },
  audit: () => "Deleted a comparison",
});
