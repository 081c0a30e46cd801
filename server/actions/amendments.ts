import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { succeed } from "@/core/basics/outcome";
import { action } from "./action";
import { ofStudy, text } from "./inputs";
import { onStudy } from "./permissions";

export const readAmendments = action({
  input: ofStudy,
  permission: onStudy("view"),
  run: async ({ amendments }, _, { study, can }) =>
    succeed({
      ...(await amendments.of(study)),
      edits: can("edit") && study.status !== "draft" && !study.simulated,
      onProlific: study.design.recruit.source === "prolific",
    }),
  audit: "only-reads",
});

/** Changes the places, the spending cap or a text of a launched study. The value is the amendment's number. */
export const amendStudy = action({
  input: ofStudy.extend({
    field: text(200)
      .overwrite((path) => path.replace(/\s*[.>]\s*/g, " › "))
      .describe('Such as "recruit.places", or "atEnd.item 1.text".'),
    value: z.union([text(limits.promptChars), z.number(), z.null()]),
    reason: text(limits.reasonChars).trim().min(1, "Say why, for whoever reads the dataset."),
    was: text(limits.promptChars).optional(),
  }),
  permission: onStudy("edit"),
  run: ({ amendments }, input, { study }) => amendments.amend(study, input),
  audit: (_, number) => `Made amendment ${number}`,
});
