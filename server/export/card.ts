import { byKey } from "@/core/basics/collections";
import type { MaskKind } from "@/core/contract/publishing";
import { tasksIn } from "@/core/study/cells";
import { version } from "@/package.json";
import type { Scope } from "@/server/analysis/scope";
import { engineOf } from "@/server/facilitation/treatment";
import type { About } from "./documentation";
import { cell, markdownTable } from "./markdown";
import { sources } from "./papers/design-facts";
import { licenseOf } from "./publication";
import type { Publish } from "./table";

/** What was done, for a reader who has nothing but the dataset. */
function aboutTheStudy(
  { study, participants, groups, treatments }: Scope,
  publish: Publish,
): string {
  if (!study) return "";
  const { design, plan } = study;
  const own = (text: string): string => cell(publish(text, "design"));
  const endings = [...byKey(participants, ({ status }) => status)]
    .map(([status, some]) => `${some.length} ${status}`)
    .join(", ");
  const assigned =
    design.assignment.conditions === "within"
      ? "Each group had every condition."
      : "Each group had one condition.";
  const facts = [
    `People came through ${sources[design.recruit.source]}, and were put in groups of ${design.groupSize}.`,
    `Rounds of discussion: ${plan.rounds}. ${design.conditions.length > 1 ? assigned : ""}`.trim(),
    `Groups in this dataset: ${groups.length}. People: ${participants.length}${endings && ` (${endings})`}.`,
    "The consent form, any answer keys, and all else that the design holds are in `design.json`.",
  ];
  const conditions = design.conditions.map((condition) => [
    publish(condition.name, "design"),
    publish(treatments.get(study.treatments[condition.name] ?? "")?.name ?? "", "design"),
    condition.minutes,
    tasksIn(design, condition)
      .map(({ question }) => publish(question, "design"))
      .join(" / "),
  ]);
  return `## The study

${design.summary ? `Participants were told: ${own(design.summary)}\n\n` : ""}${facts.join("\n")}

${markdownTable(["Condition", "Facilitator", "Minutes", "Questions"], conditions)}

`;
}

export function datasetCard(
  { scope, title, tables, publication: { license, authors = [], citation } }: About,
  masks: Map<MaskKind, number>,
  publish: Publish,
  whole: boolean,
): string {
  const { study, treatments, simulated } = scope;
  const engines = {
    model: "a language model",
    rules: "the rule engine, with no model",
    script: "a script",
    silent: "nothing: it needs a model and had none",
  };
  const facilitators = [...treatments].map(([hash, each]) => [
    publish(each.name, "design"),
    each.preset === "none"
      ? "nobody: there was no facilitator"
      : (each.model?.name ?? engines[engineOf(each)]),
    hash.slice(0, 12),
  ]);
  const masked = [...masks].map(([kind, count]) => `${count} as [${kind}]`).join(", ") || "none";
  const terms = license ? licenseOf(license) : undefined;
  const credits = [
    terms ? `Licence: ${terms.title}, ${terms.path}` : "No licence is stated.",
    authors.length > 0 && `Authors: ${cell(authors.join("; "))}`,
    citation && `Cite it as: ${cell(citation)}`,
  ];
  const empty = tables.filter(({ rows }) => rows === 0).map(({ table }) => `${table.name}.csv`);
  const releases = [...new Set(scope.rooms.map((room) => room.version))].join(" and ") || version;
  const corpora = `- \`discussions.jsonl\`: every post's exact text, a line a discussion, as \`milliner replay\` reads it.
- \`convokit/\`: the same posts as a ConvoKit corpus.
- \`transcript.txt\`: the same posts, to read.
`;
  return `# ${cell(title)}
${simulated ? "\n**This data is simulated.** Scripts or a language model played participants. It is not evidence about people.\n" : ""}
Text discussions in small groups, collected with Milliner ${releases} up to ${scope.cutOff.toISOString()}, and exported with ${version}.
${study ? `The design was frozen with the hash \`${scope.amendments[0]?.hashBefore ?? study.designHash}\`.` : ""}${scope.amendments.length > 0 ? " It was amended after launch, as `amendments.csv` lists." : ""}

${aboutTheStudy(scope, publish)}## Facilitators

${markdownTable(["Facilitator", "Written by", "Settings hash"], facilitators)}

## Files

${markdownTable(
  ["Table", "Rows", "Holds"],
  tables
    .filter(({ rows }) => rows > 0)
    .map(({ table, rows }) => [`${table.name}.csv`, rows, table.about]),
)}
${empty.length > 0 ? `\nThese tables have no rows: ${empty.join(", ")}.\n` : ""}
${whole ? corpora : ""}- \`facilitators.json\`: each facilitator's settings and model, and every instruction that the model was sent.
${whole && study?.id === scope.id ? "- `methods.md`: the facts for a paper's methods section, and the primary result.\n- `analysis.R`: works the estimates out again, and fits mixed models. Run `Rscript analysis.R`.\n" : ""}${study ? "- `design.json`: the design, with every question's wording, and without completion codes.\n" : ""}- \`codebook.md\` and \`datapackage.json\`: every column, with keys, row counts and hashes.

## Privacy

People appear under random ids and animal names. Outside ids and roster names are not included.
E-mail and street addresses, links, phone numbers and known ids and names in free text are masked (distinct values: ${masked}).
Masking works on patterns, and cannot catch everything that a person might say about themselves.
The text, answers and votes of anyone who withdrew are erased. […] stands for words that were erased or hidden.

## Limits

${study?.design.shareOptions ? "Facilitators brought in options from other groups, so groups are not independent.\n" : ""}Any posts and ideas marked \`model\` were written or labelled by a language model, and were not checked.
The \`discussions\` table says whether each group got its treatment: see its columns on failures, outages and dropouts.

## Licence and citation

${credits.filter(Boolean).join("\n\n")}
`;
}
