import { succeed } from "@/core/basics/outcome";
import { aboutStudy } from "@/server/studies/screens";
import { action } from "./action";
import { id, ofBatch, ofStudy } from "./inputs";
import { onStudy } from "./permissions";

export const readPay = action({
  input: ofStudy,
  permission: onStudy("edit"),
  async run({ ledger, prolific }, _, { study: { id, design, plan, status } }) {
    const { source, codes, waitPayPerHour } = design.recruit;
    return succeed({
      ...{ source, codes, waitPayPerHour },
      launched: status !== "draft",
      about: aboutStudy(design, plan),
      ledger: await ledger.summary(id),
      prolific: await prolific.status(id),
    });
  },
  audit: "only-reads",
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
  run: ({ ledger }, { study, batch }) => ledger.batchFile(study, batch),
  audit: ({ batch }) => `Downloaded batch ${batch}`,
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
