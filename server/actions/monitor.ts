import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, succeed } from "@/core/basics/outcome";
import type { StudyNeeds } from "@/core/contract/monitor";
import { endings } from "@/core/study/endings";
import { pacingOf } from "@/core/study/lifecycle/pacing";
import { accessTo, allows } from "@/server/accounts/access";
import { action } from "./action";
import { flag, id, nothing, ofDiscussion, ofStudy, text, urlPart } from "./inputs";
import { inPerson, onDiscussion, onStudy } from "./permissions";

const ofSomeone = ofStudy.extend({ participant: id });
const nobody = fail("This study has no such participant.", "not-found");

export const readMonitor = action({
  input: ofStudy.extend({ find: urlPart }),
  permission: onStudy("view"),
  async run({ monitor, conductor, auditLog }, { find }, { study, can }) {
    const edits = can("edit");
    return succeed({
      edits,
      simulated: study.simulated,
      hasRooms: !study.simulated && study.design.conditions.some((each) => !each.skipDiscussion),
      changing: !study.simulated || study.status === "rehearsing",
      overview: await monitor.overview(study),
      conversations: await conductor.help.waiting({ studyId: study.id }, edits),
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
  run: ({ interventions }, { participant }, { study, account }) =>
    interventions.remove(study, participant, account.id),
  audit: ({ participant }) => `Removed participant ${participant}`,
});

export const reinstateParticipant = action({
  input: ofSomeone,
  permission: onStudy("edit"),
  run: ({ interventions }, { participant }, { study }) =>
    interventions.reinstate(study, participant),
  audit: ({ participant }) => `Reinstated participant ${participant}`,
});

export const setEnding = action({
  input: ofSomeone.extend({ ending: z.enum(endings).exclude(["withdrawn"]) }),
  permission: onStudy("edit"),
  run: ({ interventions }, { participant, ending }, { study, account }) =>
    interventions.setEnding(study, participant, ending, account.id),
  audit: ({ participant, ending }) =>
    `Set the ending of participant ${participant} to "${ending.replace("-", " ")}"`,
});

export const withdrawParticipant = action({
  input: ofSomeone.extend({ giveUpPay: flag }),
  permission: onStudy("edit"),
  async run({ interventions, withdrawals }, { study, participant, giveUpPay }) {
    if (!(await interventions.has(study, participant))) return nobody;
    await withdrawals.withdraw(participant, { giveUpPay });
    return succeed();
  },
  audit: ({ participant, giveUpPay }) =>
    `Erased participant ${participant}${giveUpPay ? ", who gave up their pay" : ""}`,
});

export const answerAccessRequest = action({
  input: ofStudy.extend({ key: id, approved: z.boolean() }),
  permission: onStudy("edit"),
  async run({ monitor, seatMoves }, { key, approved }, { study }) {
    await (pacingOf(study.design).inOnePlace
      ? seatMoves.answerAsHost(study.id, key, approved)
      : monitor.answerAccessRequest(study.id, key, approved));
    return succeed();
  },
  audit: ({ approved }) =>
    `${approved ? "Approved" : "Refused"} another browser's request for access`,
});

/** Everyone who is waiting for a researcher, in all the studies that this one may watch. */
export const listNeeds = action({
  input: nothing,
  permission: inPerson,
  async run({ db, monitor, conductor }, _, { account }) {
    const needs: StudyNeeds[] = [];
    for (const { id: studyId, title, ownerId } of await monitor.studiesInNeed(account)) {
      const edits = allows(await accessTo(db, account, { ownerId, studyId }), "edit");
      const conversations = await conductor.help.waiting({ studyId }, edits);
      const requests = edits ? await monitor.requests(studyId) : [];
      if (conversations.length + requests.length > 0)
        needs.push({ id: studyId, title, edits, conversations, requests });
    }
    return succeed(needs);
  },
  audit: "only-reads",
});

/** The open calls for help from the group that holds this discussion. */
export const listHelpCalls = action({
  input: ofDiscussion,
  permission: onDiscussion("view"),
  run: async ({ conductor }, { discussion }, { can }) =>
    succeed(await conductor.help.waiting({ roomId: discussion }, can("edit"))),
  audit: "only-reads",
});

export const answerHelpCall = action({
  input: ofSomeone.extend({ text: text(limits.reasonChars).trim().min(1) }),
  permission: onStudy("edit"),
  run: ({ conductor }, input) => conductor.help.reply(input.study, input.participant, input.text),
  audit: ({ participant }) => `Wrote to participant ${participant}`,
});

/** `call` is the last message that the researcher has seen. */
export const closeHelpCall = action({
  input: ofStudy.extend({ call: id }),
  permission: onStudy("edit"),
  run: ({ conductor }, { study, call }) => conductor.help.close(study, call).then(() => succeed()),
  audit: () => "Dealt with a call",
});
