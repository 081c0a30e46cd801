import type { Publication } from "@/core/contract/publishing";
import { version } from "@/package.json";
import type { Scope } from "@/server/analysis/scope";
import type { Written } from "./folder";
import { markdownTable } from "./markdown";
import { licenseOf } from "./publication";
import { type AnyTable, fieldsOf } from "./table";

export interface Counted {
  table: AnyTable<never>;
  rows: number;
}

export interface About {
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
