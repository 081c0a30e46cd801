import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { action } from "./action";
import { ofStudy } from "./inputs";
import { onStudy } from "./permissions";

// Words in the participants' report that may or may not be someone's name.

export const readNameDoubts = action({
  input: ofStudy,
  permission: onStudy("edit"),
  run: async ({ reports }, _, { study }) => succeed(await reports.nameDoubts(study.id)),
  audit: "only-reads",
});

export const settleNameDoubt = action({
  input: ofStudy.extend({ context: z.hash("sha256"), isName: z.boolean() }),
  permission: onStudy("edit"),
  run: ({ maskRules }, { study, context, isName }) =>
    maskRules.settle(study, context, isName).then(() => succeed()),
  audit: ({ isName }) => `Said that a doubtful word is ${isName ? "a name" : "no name"}`,
});
