import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { previewOfDraft } from "@/server/studies/screens/draft-preview";
import { previewStep } from "@/server/studies/screens/preview";
import { quotesFor } from "@/server/studies/screens/quote-choices";
import { action } from "./action";
import { ofStudy, pageNumber, text } from "./inputs";
import { onStudy } from "./permissions";

export const previewStudy = action({
  input: ofStudy.extend({ step: pageNumber, cell: pageNumber, seat: pageNumber }),
  permission: onStudy("view"),
  run: async ({ library }, { step, cell, seat }, { study }) =>
    succeed(await previewStep(library, study, { step, cell, seat })),
  audit: "only-reads",
});

/** Checks and shows a design that has not been saved, or the saved one if none is given. */
export const previewDraft = action({
  input: ofStudy.extend({
    design: z.unknown().optional(),
    part: text(100).default("consent"),
    condition: pageNumber.optional(),
    topic: pageNumber.optional(),
    seat: pageNumber,
  }),
  permission: onStudy("view"),
  run: async ({ library }, { design, ...wish }, { study }) =>
    succeed(await previewOfDraft(library, study, design, wish)),
  audit: "only-reads",
});

/** What one text of an unsaved design can quote. */
export const listQuotes = action({
  input: ofStudy.extend({ design: z.unknown(), field: text(200) }),
  permission: onStudy("edit"),
  run: async (_, { design, field }) => quotesFor(design, field),
  audit: "only-reads",
});
