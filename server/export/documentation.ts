import type { MaskKind, Publication } from "@/core/contract/publishing";
import { version } from "@/package.json";
import type { Scope } from "@/server/analysis/scope";
import { engineOf } from "@/server/facilitation/treatment";
import type { Written } from "./folder";
import { licenseOf } from "./publication";
import { type AnyTable, fieldsOf, type Publish } from "./table";

export interface Counted {
  table: AnyTable<never>;
  rows: number;
}

interface About {
  scope: Scope;
  title: string;
  tables: Counted[];
  publication: Publication;
}

const parents = {
  discussion_id: "discussions",
  group_id: "groups",
  participant_id: "participants",
};

export function dataPackage(
  { scope, title, tables, publication: { license, authors = [], citation } }: About,
  files: Written[],
): object {
  const names = tables.map(({ table }) => table.name);
  const resources = files.map((file) => {
    const counted = tables.find(({ table }) => `${table.name}.csv` === file.path);
    if (!counted) {
      // Under the format that its ending implies, frictionless would take such a file for a table.
      const format = file.path.endsWith(".jsonl") ? "json-lines" : undefined;
      return { name: file.path.toLowerCase().replaceAll(/[^a-z\d]/g, "-"), ...file, format };
    }
    const { name, about, key } = counted.table;
    const fields = fieldsOf(counted.table);
    const foreignKeys = Object.entries(parents)
      .filter(
        ([field, resource]) =>
          resource !== name &&
          names.includes(resource) &&
          fields.some((each) => each.name === field),
      )
      .map(([field, resource]) => ({ fields: [field], reference: { resource, fields: [field] } }));
    const schema = {
      fields,
      ...(key.length > 0 && { primaryKey: key }),
      ...(foreignKeys.length > 0 && { foreignKeys }),
    };
    const form = {
      format: "csv",
      mediatype: "text/csv",
      encoding: "utf-8",
      dialect: { delimiter: ",", lineTerminator: "\n" },
    };
    return {
      name,
      type: "table",
      description: about,
      ...file,
      ...form,
      rows: counted.rows,
      schema,
    };
  });
  return {
    $schema: "https://datapackage.org/profiles/2.0/datapackage.json",
    name: `milliner-${scope.id}`,
    title,
    licenses: license ? [licenseOf(license)] : undefined,
    contributors:
      authors.length > 0 ? authors.map((name) => ({ title: name, roles: ["creator"] })) : undefined,
    citation,
    created: scope.cutOff.toISOString(),
    milliner: {
      version,
      simulated: scope.simulated,
      designHash: scope.study?.designHash,
      cutOff: {
        time: scope.cutOff.toISOString(),
        lastEvents: Object.fromEntries(scope.rooms.map(({ id, head }) => [id, head])),
      },
    },
    resources,
  };
}

const cell = (text: string): string => text.replace(/\s+/g, " ").replace(/[|<\\]/g, "\\$&");

function markdownTable(head: string[], rows: (string | number)[][]): string {
  return [head, head.map(() => "---"), ...rows]
    .map((row) => `| ${row.map((each) => cell(String(each))).join(" | ")} |`)
    .join("\n");
}

export function codebook(tables: Counted[]): string {
  const sections = tables.map(({ table, rows }) => {
    const key = table.key.length > 0 ? ` Key: ${table.key.join(", ")}.` : "";
    const columns = fieldsOf(table).map(({ name, type, description }) => [name, type, description]);
    return `## ${table.name}.csv\n\n${table.about} Rows: ${rows}.${key}\n\n${markdownTable(["Column", "Type", "Meaning"], columns)}\n`;
  });
  return `# Codebook

Files are UTF-8 with a byte-order mark. Times are UTC. Only an empty cell is a missing value: "None", "NA" and "N/A" are
answers, which pandas and R would drop unless told not to.

\`\`\`python
pandas.read_csv("survey_responses.csv", keep_default_na=False, na_values=[""])
\`\`\`

\`\`\`r
read.csv("survey_responses.csv", fileEncoding = "UTF-8-BOM", na.strings = "")
\`\`\`

${sections.join("\n")}`;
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
    each.model?.name ?? engines[engineOf(each)],
    hash.slice(0, 12),
  ]);
  const masked = [...masks].map(([kind, count]) => `${count} as [${kind}]`).join(", ") || "none";
  const terms = license ? licenseOf(license) : undefined;
  const credits = [
    terms ? `Licence: ${terms.title} (${terms.name}), ${terms.path}` : "No licence is stated.",
    authors.length > 0 && `Authors: ${cell(authors.join("; "))}`,
    citation && `Cite it as: ${cell(citation)}`,
  ];
  const releases = [...new Set(scope.rooms.map((room) => room.version))].join(" and ") || version;
  const corpora = `- \`discussions.jsonl\`: every post's exact text, a line a discussion, as \`milliner replay\` reads it.
- \`convokit/\`: the same posts as a ConvoKit corpus.
- \`transcript.txt\`: the same posts, to read.
`;
  return `# ${cell(title)}
${simulated ? "\n**This data is simulated.** Scripts or a language model played participants. It is not evidence about people.\n" : ""}
Text discussions in small groups, collected with Milliner ${releases} up to ${scope.cutOff.toISOString()}, and exported with ${version}.
${study ? `The design was frozen with the hash \`${scope.amendments[0]?.hashBefore ?? study.designHash}\`.` : ""}${scope.amendments.length > 0 ? " It was amended after launch, as `amendments.csv` lists." : ""}

## Facilitators

${markdownTable(["Facilitator", "Written by", "Settings hash"], facilitators)}

## Files

${markdownTable(
  ["Table", "Rows", "Holds"],
  tables.map(({ table, rows }) => [`${table.name}.csv`, rows, table.about]),
)}

${whole ? corpora : ""}- \`facilitators.json\`: each facilitator's prompts, settings and model name.
${study ? "- `design.json`: the design, with every question's wording, and without completion codes.\n" : ""}- \`codebook.md\` and \`datapackage.json\`: every column, with keys, row counts and hashes.

## Privacy

People appear under random ids and animal names. Outside ids and roster names are not included.
E-mail and street addresses, links, phone numbers and known ids and names in free text are masked (distinct values: ${masked}).
Masking works on patterns, and cannot catch everything that a person might say about themselves.
The text, answers and votes of anyone who withdrew are erased. […] stands for words that were erased or hidden.

## Limits

${study?.design.shareOptions ? "Facilitators brought in options from other groups, so groups are not independent.\n" : ""}Posts and ideas marked \`model\` were written or labelled by a language model, and were not checked.
The \`discussions\` table says whether each group got its treatment: see its columns on failures, outages and dropouts.

## Licence and citation

${credits.filter(Boolean).join("\n\n")}
`;
}
