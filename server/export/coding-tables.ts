import { isFromAi } from "@/server/analysis/facts";
import type { Scope } from "@/server/analysis/scope";
import { ideaLabel, within } from "./discussion";
import { table } from "./table";

export const codes = table(
  "codes",
  "The researcher's own codebook: one row a code or a private fact.",
  ["code_id"],
  ({ codebook }: Scope) =>
    (codebook?.codes ?? []).map((code, index) => ({ id: index + 1, ...code })),
  [
    ["code_id", "integer", "Its place in the codebook", (it) => it.id],
    ["kind", "string", "code or fact", (it) => it.kind],
    ["name", "design", "The code's name, or the fact", (it) => it.name],
    ["definition", "design", "What the model was told that a code means", (it) => it.definition],
  ],
);

export const postCodes = within(
  "post_codes",
  "One row each time a code applies to a person's post, or the post states a fact, after any corrections.",
  ["post_id", "code_id"],
  (d) => d.citations ?? [],
  [
    ["post_id", "integer", "The post", ({ it }) => it.post],
    ["code_id", "integer", "Its row in codes", ({ it }) => it.code],
    [
      "labelled_by",
      "string",
      "model, or researcher if one cited it",
      ({ it }) => (it.byResearcher ? "researcher" : "model"),
    ],
  ],
);

export const codeCorrections = within(
  "code_corrections",
  "One row each time a researcher overruled the model on whether a code or a fact applies to a post.",
  ["post_id", "code_id"],
  (d) => d.corrections,
  [
    ["post_id", "integer", "The post", ({ it }) => it.post],
    ["code_id", "integer", "Its row in codes", ({ it }) => it.code],
    [
      "applies",
      "boolean",
      "True if they cited the post, and false if they removed it from post_codes",
      ({ it }) => it.applies,
    ],
  ],
);

export const ideas = within(
  "ideas",
  "Ideas found in the posts afterwards, in the same way for every condition.",
  ["idea_id"],
  (d) => d.ideas,
  [
    ["idea_id", "string", "The idea", ({ it }) => it.id],
    ["post_id", "integer", "The post that first raised it", ({ it }) => it.postSeq],
    ["label", "idea", "Its wording", ({ d, it }) => ideaLabel(d, it)],
    [
      "origin",
      "string",
      "person or ai",
      ({ d, it }) => (isFromAi(d, it.postSeq) ? "ai" : "person"),
    ],
    ["top", "boolean", "Whether it is among those that the group chose", ({ it }) => it.top],
    [
      "labelled_by",
      "string",
      "model, or researcher if one added or corrected it",
      ({ it }) => it.source,
    ],
  ],
);
