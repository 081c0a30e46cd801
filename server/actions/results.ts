import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, succeed } from "@/core/basics/outcome";
import { type Citation, type ModelWorkName, modelWorks } from "@/core/contract/coding";
import { judgeBallots } from "@/server/analysis/ballot-checks";
import {
  briefSentences,
  codebookCoding,
  correctCoding,
  readCodebook,
  storeCodebook,
} from "@/server/analysis/codebook";
import { exclude, liftExclusion } from "@/server/analysis/exclusions";
import { resultsOf } from "@/server/analysis/results/results";
import { findCodebook } from "@/server/analysis/scope";
import { readStoredDiscussion } from "@/server/analysis/stored-discussions";
import { spendingOf } from "@/server/models/spending";
import { Masker } from "@/server/privacy/masks/masker";
import { generalModelOf } from "@/server/studies/design/general-model";
import { action } from "./action";
import { flag, id, ofDiscussion, ofStudy, text } from "./inputs";
import { noAccess, onDiscussion, onStudy } from "./permissions";

export const readResults = action({
  input: ofStudy,
  permission: onStudy("view"),
  async run({ database, coding, maskRules, endpoints }, _, { study, can }) {
    const masker = new Masker(await maskRules.known({ id: study.id, study }));
    const results = await resultsOf(database, study.id, { showTexts: can("edit"), masker });
    if (!results) return noAccess;
    const codebook = await findCodebook(database.db, study.id);
    return succeed({
      ...results,
      simulated: study.simulated,
      edits: can("edit"),
      spending: await spendingOf(database.db, study),
      coding: can("edit") && {
        codebook: codebook?.codes ?? [],
        hasModel: Boolean(await generalModelOf(endpoints, study)),
        briefed: briefSentences(study.design),
        left: {
          ideas: await coding.remaining(study.id),
          codebook: codebook ? await coding.remaining(study.id, codebookCoding(codebook)) : 0,
        },
      },
    });
  },
  audit: "only-reads",
});

/** The value is the exclusion's number. */
export const excludeFromAnalysis = action({
  input: ofStudy.extend({
    id: z
      .string("Choose a group or a person.")
      .pipe(id)
      .describe("A group's or a participant's id, as in the dataset."),
    reason: z
      .string("Say why, for whoever reads the dataset.")
      .pipe(text(limits.reasonChars).trim().min(1, "Say why, for whoever reads the dataset.")),
  }),
  permission: onStudy("edit"),
  run: ({ db }, { id: who, reason }, { study }) => exclude(db, study, who, reason),
  audit: (_, number) => `Made exclusion ${number} from the analysis`,
});

export const includeAgain = action({
  input: ofStudy.extend({ number: z.coerce.number().pipe(z.int32()) }),
  permission: onStudy("edit"),
  run: ({ db }, { study, number }) => liftExclusion(db, study, number),
  audit: ({ number }) => `Lifted exclusion ${number}`,
});

const ofWork = ofStudy.extend({ work: z.enum(Object.keys(modelWorks) as ModelWorkName[]) });

/** It answers at once, and the work goes on as a job. With `again`, what has been done is done afresh. */
export const startModelRun = action({
  input: ofWork.extend({ again: flag }),
  permission: onStudy("edit"),
  async run({ db, modelJobs }, { study, work, again }) {
    if (work === "codebook" && !(await findCodebook(db, study)))
      return fail("Save a codebook first.");
    return modelJobs.start(work, study, again);
  },
  audit: ({ work, again }) => `Had a model ${modelWorks[work]}${again ? " again" : ""}`,
});

export const readModelRun = action({
  input: ofWork,
  permission: onStudy("view"),
  run: async ({ modelJobs }, { study, work }) => succeed(await modelJobs.runOf(work, study)),
  audit: "only-reads",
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

export const markBallots = action({
  input: ofDiscussion.extend({ same: z.boolean(), seen: z.int32() }),
  permission: onDiscussion("edit"),
  run: ({ database }, { discussion, ...verdict }) => judgeBallots(database, discussion, verdict),
  audit: ({ same }) =>
    `Marked the ballots as naming ${same ? "one decision" : "different decisions"}`,
});

const codebookLines = text(100_000).default("");

export const saveCodebook = action({
  input: ofStudy.extend({ codes: codebookLines, facts: codebookLines }),
  permission: onStudy("edit"),
  async run({ database }, { study, ...written }) {
    const read = readCodebook(written);
    if (!read.ok) return read;
    await storeCodebook(database.db, study, read.value);
    return succeed("Saved. Results count only what is coded with the codebook as it now stands.");
  },
  audit: () => "Saved the codebook",
});

/** Each entry of the codebook with the posts cited for it, or none if the discussion is not coded. */
export const readCitations = action({
  input: ofDiscussion,
  permission: onDiscussion("view"),
  async run({ database }, { discussion }) {
    const read = await readStoredDiscussion(database, discussion);
    const citations = read?.discussion.citations;
    if (!citations) return succeed([]);
    const { corrections } = read.discussion;
    return succeed(
      (read.scope.codebook?.codes ?? []).map((entry, index) => {
        const postsOf = (some: Citation[]): number[] =>
          some.filter(({ code }) => code === index + 1).map(({ post }) => post);
        return {
          ...entry,
          posts: postsOf(citations),
          added: postsOf(corrections.filter(({ applies }) => applies)),
          removed: postsOf(corrections.filter(({ applies }) => !applies)),
        };
      }),
    );
  },
  audit: "only-reads",
});

/** `code` is the name of an entry of the codebook. */
export const correctCitation = action({
  input: ofDiscussion.extend({
    code: text(8_000),
    post: z.coerce.number().pipe(z.int32()),
    applies: z.boolean(),
  }),
  permission: onDiscussion("edit"),
  run: ({ database }, { discussion, ...verdict }) => correctCoding(database, discussion, verdict),
  audit: ({ post, applies }) => `${applies ? "Added" : "Removed"} a citation of post ${post}`,
});
