import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { effects, type Label, patternNames, timings } from "@/core/contract/labels";
import { action } from "./action";
import { id, ofStudy, pageNumber } from "./inputs";
import { onStudy } from "./permissions";

export const readLabelling = action({
  input: ofStudy.extend({ number: pageNumber }),
  permission: onStudy("view"),
  async run({ labelling }, { number }, { study, account, can }) {
    const view = await labelling.view(study, account, number);
    return view.ok ? succeed({ ...view.value, edits: can("edit") }) : view;
  },
  audit: "only-reads",
});

export const labelIntervention = action({
  input: ofStudy.extend({
    intervention: id,
    effect: z.enum(Object.keys(effects) as Label["effect"][]),
    timing: z.enum(Object.keys(timings) as Label["timing"][]),
    pattern: z.enum(patternNames).optional(),
  }),
  permission: onStudy("edit"),
  async run({ labelling }, { intervention, effect, timing, pattern }, { study, account }) {
    const next = await labelling.save(study, account, intervention, { effect, timing, pattern });
    return next.ok ? succeed({ study: study.id, next: next.value }) : next;
  },
  // The line names no discussion, or the log would tell its author what they had just labelled.
  audit: () => "Labelled an intervention",
});
