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
  "One row each time a model found that a code applies to a person's post, or that the post states a fact.",
  ["post_id", "code_id"],
  (d) => d.citations ?? [],
  [
    ["post_id", "integer", "The post", ({ it }) => it.post],
    ["code_id", "integer", "Its row in codes", ({ it }) => it.code],
    ["labelled_by", "string", "Always model", () => "model"],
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
