import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { ideaCoding } from "@/server/analysis/idea-coding";
import { resultsOf } from "@/server/analysis/results";
import { spendingOf } from "@/server/models/spending";
import { action } from "./action";
import { flag, id, ofDiscussion, ofStudy } from "./inputs";
import { noAccess, onDiscussion, onStudy } from "./permissions";

export const readResults = action({
  input: ofStudy,
  permission: onStudy("view"),
  async run({ database, coding }, _, { study, can }) {
    const results = await resultsOf(database, study.id, { showTexts: can("edit") });
    if (!results) return noAccess;
    return succeed({
      ...results,
      simulated: study.simulated,
      spending: await spendingOf(database.db, study),
      uncoded: can("edit") ? await coding.remaining(study.id) : 0,
    });
  },
  audit: "only-reads",
});

/** `after` is where the last step got to. */
const codingStep = ofStudy.extend({ after: id.optional() });

export const codeIdeas = action({
  input: codingStep,
  permission: onStudy("edit"),
  run: ({ coding }, { study, after }) => coding.next(study, ideaCoding, after),
  audit: (_, { left }) => `Had a model code ideas, with ${left} discussions still to do`,
});

export const correctIdea = action({
  input: ofDiscussion.extend({
    id: id.optional(),
    label: z.string().default(""),
    postSeq: z.coerce.number().pipe(z.int32()).default(0),
    top: flag,
  }),
  permission: onDiscussion("edit"),
  run: ({ coding }, { discussion, ...idea }) => coding.correct(discussion, idea),
  audit: (idea) => `${idea.label ? (idea.id ? "Corrected" : "Added") : "Removed"} an idea`,
});
