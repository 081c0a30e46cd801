import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { inMajorUnits } from "@/core/basics/numbers";
import { fail, succeed } from "@/core/basics/outcome";
import { publicOrigin } from "@/server/platform/urls";
import { unfitPublicUrl } from "@/server/studies/design/preflight";
import { action } from "./action";
import { ofBatch, ofStudy, text } from "./inputs";
import { onStudy } from "./permissions";

const inCents = z.coerce
  .number()
  .positive()
  .max(10_000)
  .transform((amount) => Math.round(amount * 100));
/** Prolific's ids are 24 hexadecimal digits. One is also picked out of a page's address. */
const remoteId = z
  .string()
  .max(500)
  .transform((given) => given.match(/\b[\da-f]{24}\b/g)?.at(-1))
  .pipe(z.string("Give the id, which has 24 letters and digits"));

export const connectProlific = action({
  input: ofStudy.extend({
    token: z
      .string()
      .trim()
      .regex(/^[!-~]{1,500}$/, "Paste the token alone, with no spaces"),
  }),
  permission: onStudy("edit"),
  run: ({ prolific }, { study, token }) => prolific.connect(study, token),
  audit: () => "Connected Prolific",
});

export const disconnectProlific = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: ({ prolific }, { study }) => prolific.disconnect(study).then(() => succeed()),
  audit: () => "Disconnected Prolific",
});

/** Amounts are in major units, such as pounds. */
export const createProlificDraft = action({
  input: ofStudy.extend({
    reward: inCents,
    screenOutReward: inCents.optional(),
    description: text(limits.promptChars).trim().min(1),
    project: remoteId.optional(),
  }),
  permission: onStudy("edit"),
  async run(
    { prolific, config },
    { reward, screenOutReward, description, project },
    { study, origin },
  ) {
    const shared = publicOrigin(config, origin);
    if (study.design.recruit.source !== "prolific")
      return fail("This study does not recruit on Prolific.", "conflict");
    if (study.status === "draft")
      return fail("Launch the study first, so that its codes can no longer change.", "conflict");
    const unfit = unfitPublicUrl(config, study.design);
    if (unfit) return fail(unfit, "not-ready");
    if (shared.localOnly)
      return fail(
        "Nobody on Prolific could open this server's address. Set PUBLIC_URL.",
        "not-ready",
      );
    if ((screenOutReward ?? 0) >= reward)
      return fail("The reward for being screened out must be less than the full one.");
    const choices = { rewardCents: reward, screenOutCents: screenOutReward, description, project };
    return prolific.createDraft(study, `${shared.origin}/s/${study.code}`, choices);
  },
  audit: ({ reward }) => `Created a draft on Prolific, with a reward of ${inMajorUnits(reward)}`,
});

export const adoptProlificStudy = action({
  input: ofStudy.extend({ remoteId }),
  permission: onStudy("edit"),
  run: ({ prolific }, input, { study }) => prolific.adopt(study, input.remoteId),
  audit: (input) => `Linked the Prolific study ${input.remoteId}`,
});

export const listSubmissions = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: ({ prolific }, _, { study }) => prolific.submissions(study),
  audit: "only-reads",
});

export const settleSubmissions = action({
  input: ofStudy.extend({ step: z.enum(["approve", "ask-return"]) }),
  permission: onStudy("edit"),
  run: ({ prolific }, { step }, { study }) => prolific.settleSubmissions(study, step),
  auditAttempt: ({ step }) =>
    step === "approve" ? "Began to approve submissions" : "Began to ask for returns",
  audit: ({ step }, count) =>
    `${step === "approve" ? "Approved submissions" : "Asked for returns"}: ${count}`,
});

export const quoteBatch = action({
  input: ofBatch,
  permission: onStudy("edit"),
  async run({ prolificBonuses }, { batch }, { study }) {
    const left = await prolificBonuses.quoteBatch(study, batch);
    if (!left.ok) return left;
    const note = `These have no submission at Prolific, so they were taken out of the batch: ${left.value.join(", ")}.`;
    return succeed(left.value.length > 0 ? note : undefined);
  },
  audit: ({ batch }) => `Got Prolific's total for batch ${batch}`,
});

/** `totalCents` is the total that the researcher was shown. Any other is refused. */
export const payBatch = action({
  input: ofBatch.extend({ totalCents: z.int() }),
  permission: onStudy("edit"),
  run: ({ prolificBonuses }, { study, batch, totalCents }) =>
    prolificBonuses.payBatch(study, batch, totalCents),
  auditAttempt: ({ batch }) => `Began to pay batch ${batch}`,
  audit: ({ batch, totalCents }) =>
    `Paid batch ${batch} through Prolific, for ${inMajorUnits(totalCents)} in all`,
});
