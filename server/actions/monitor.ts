import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { action } from "./action";
import { addressPart, id, ofStudy } from "./inputs";
import { onStudy } from "./permissions";

const ofSomeone = ofStudy.extend({ participant: id });
const nobody = fail("This study has no such participant.", "not-found");

export const readMonitor = action({
  input: ofStudy.extend({ find: addressPart }),
  permission: onStudy("view"),
  async run({ monitor, auditLog }, { find }, { study, can }) {
    const edits = can("edit");
    return succeed({
      edits,
      simulated: study.simulated,
      changing: !study.simulated || study.status === "rehearsing",
      spendingCap: study.design.recruit.spendingCap,
      overview: await monitor.overview(study),
      requests: edits ? await monitor.requests(study.id) : [],
      people: await monitor.people(study, find, edits),
      log: await auditLog.ofStudy(study.id),
    });
  },
  audit: "only-reads",
});

export const removeParticipant = action({
  input: ofSomeone,
  permission: onStudy("edit"),
  run: async ({ monitor }, { study, participant }, { account }) =>
    (await monitor.remove(study, participant, account.id)) ? succeed() : nobody,
  audit: ({ participant }) => `Removed participant ${participant}`,
});

export const withdrawParticipant = action({
  input: ofSomeone,
  permission: onStudy("edit"),
  async run({ monitor, withdrawals }, { study, participant }) {
    if (!(await monitor.has(study, participant))) return nobody;
    await withdrawals.withdraw(participant);
    return succeed();
  },
  audit: ({ participant }) => `Erased participant ${participant}`,
});

export const answerRequest = action({
  input: ofStudy.extend({ key: id, approved: z.boolean() }),
  permission: onStudy("edit"),
  run: ({ monitor }, { study, key, approved }) =>
    monitor.answerRequest(study, key, approved).then(() => succeed()),
  audit: ({ approved }) =>
    `${approved ? "Approved" : "Refused"} another browser's request for access`,
});

export const closeCall = action({
  input: ofStudy.extend({ call: id }),
  permission: onStudy("edit"),
  run: ({ monitor }, { study, call }) => monitor.closeCall(study, call).then(() => succeed()),
  audit: () => "Dealt with a call",
});
