import { z } from "zod";
import { inMajorUnits } from "@/core/basics/numbers";
import { fail, succeed } from "@/core/basics/outcome";
import { hasScoreBonus } from "@/core/study/pay";
import { timeLimitMinutes } from "@/server/studies/pay/prolific-draft";
import { aboutStudy } from "@/server/studies/screens/screens";
import { action } from "./action";
import { id, ofBatch, ofStudy, text } from "./inputs";
import { onStudy } from "./permissions";

export const readPay = action({
  input: ofStudy,
  permission: onStudy("edit"),
  async run({ ledger, prolific, clock }, _, { study }) {
    const { id, design, plan, status } = study;
    const { source, codes, waitPayPerHour } = design.recruit;
    return succeed({
      source,
      codes,
      waitPayPerHour,
      paysScores: hasScoreBonus(design),
      launched: status !== "draft",
      about: aboutStudy(design, plan, clock.now()),
      places: design.recruit.places,
      timeLimit: timeLimitMinutes(study, clock.now()),
      ledger: await ledger.summary(id),
      prolific: await prolific.status(id),
    });
  },
  audit: "only-reads",
});

/** `amount` is in the study's currency, and is negative to take something off. */
export const adjustBonus = action({
  input: ofStudy.extend({
    outsideId: text(200).trim(),
    amount: z.coerce
      .number()
      .min(-1_000)
      .max(1_000)
      .transform((amount) => Math.round(amount * 100))
      .refine((cents) => cents !== 0, "Enter an amount of at least 0.01, to add or to take off."),
  }),
  permission: onStudy("edit"),
  run: async ({ ledger }, { outsideId, amount: cents }, { study }) =>
    study.design.recruit.source === "prolific" || hasScoreBonus(study.design)
      ? ledger.adjust(study.id, outsideId, cents)
      : fail("This study pays no bonuses.", "conflict"),
  // The log outlives a withdrawal, so it never holds an outside id.
  audit: ({ amount: cents }, { participant }) =>
    `Adjusted the bonus of participant ${participant} by ${inMajorUnits(cents)}`,
});

export const makeBatch = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: ({ ledger }, { study }) => ledger.makeBatch(study),
  audit: (_, number) => `Made batch ${number} of bonuses`,
});

export const downloadBatch = action({
  input: ofBatch,
  permission: onStudy("edit"),
  run: ({ ledger }, { batch }, { study }) =>
    ledger.batchFile(study.id, batch, study.design.recruit.source),
  audit: { givesOut: ({ batch }) => `Downloaded batch ${batch}` },
});

export const markBatchPaid = action({
  input: ofBatch,
  permission: onStudy("edit"),
  run: ({ ledger }, { study, batch }) => ledger.markPaid(study, batch),
  audit: ({ batch }) => `Marked batch ${batch} as paid`,
});

export const voidBatch = action({
  input: ofBatch,
  permission: onStudy("edit"),
  run: ({ ledger }, { study, batch }) => ledger.voidBatch(study, batch),
  audit: ({ batch }) => `Voided batch ${batch}`,
});

export const markWithdrawnPaid = action({
  input: ofStudy.extend({ participant: id }),
  permission: onStudy("edit"),
  run: ({ ledger }, { study, participant }) => ledger.settleWithdrawn(study, participant),
  audit: () => "Marked someone who withdrew as paid",
});
