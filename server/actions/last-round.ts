import { fail, succeed } from "@/core/basics/outcome";
import { notYet } from "@/server/last-round/last-rounds";
import { languageOf } from "@/server/platform/language";
import { action } from "./action";
import { id, ofParticipant, ofStudy } from "./inputs";
import { onStudy, thatParticipant } from "./permissions";

export const readLastRound = action({
  input: ofStudy,
  permission: onStudy("view"),
  run: async ({ lastRounds }, _, { study }) =>
    succeed({
      round: await lastRounds.forHost(study.id),
      notYet: notYet(study),
    }),
  audit: "only-reads",
});

export const startLastRound = action({
  input: ofStudy,
  permission: onStudy("edit"),
  async run({ lastRounds, conductor }, _, { study }) {
    if (study.simulated) return fail("Simulated people have left, and cannot vote.", "conflict");
    const started = await lastRounds.start(study.id);
    if (started.ok) await conductor.hosting.gatherAtEnd(study);
    return started;
  },
  audit: () => "Put the leading decisions to everyone",
});

export const closeLastRound = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: ({ lastRounds }, { study }) => lastRounds.close(study),
  audit: () => "Closed the last round's vote",
});

export const discardLastRound = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: ({ lastRounds }, { study }) => lastRounds.discard(study),
  audit: () => "Discarded the last round and its votes",
});

export const voteInLastRound = action({
  input: ofParticipant.extend({ choice: id }),
  permission: thatParticipant,
  async run({ lastRounds, conductor }, { participant, choice }) {
    if (await lastRounds.vote(participant, choice)) return succeed();
    const study = await conductor.journey.studyOf(participant);
    return fail(
      languageOf(study?.design.language ?? "en").ui("study.lastRound.closed"),
      "conflict",
    );
  },
  audit: "not-research",
});
