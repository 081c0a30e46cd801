// Keeps docs/reference.md in step with the schemas and the API's routes. It checks, or with --write
// rewrites.

import { readFileSync, writeFileSync } from "node:fs";
import { z } from "zod";
import type { FormSchema } from "@/core/contract/form";
import { presets } from "@/server/facilitation/kinds/presets";
import { designSchema } from "@/server/studies/read-design";
import { routes } from "@/server/transport/http/api/routes";

const marker = "<!-- What follows is written from the schemas by `npm run format`. -->";
const code = (value: unknown): string => `\`${value}\``;

function values({ type, enum: choices, minimum, maximum, items, anyOf }: FormSchema): string {
  if (anyOf) return "text or a task";
  if (items?.anyOf) return "list of text or tasks";
  if (Array.isArray(type)) return "number or range";
  if (choices) return choices.map(code).join(", ");
  if (minimum !== undefined && (maximum ?? Infinity) < 1e15) return `${minimum} to ${maximum}`;
  if (type === "array") return items?.properties ? "list" : "list of text";
  return { string: "text", boolean: "`true`, `false`", object: "mapping" }[type ?? ""] ?? "number";
}

function rows({ properties = {} }: FormSchema, prefix: string, shown: Set<string>): string[] {
  return Object.entries(properties).flatMap(([name, field]) => {
    const path = prefix + name;
    const { title = "", description, widget, default: initial } = field;
    // A topic is text or a task, and the task's fields are what need listing.
    const items = field.items?.anyOf?.at(-1) ?? field.items;
    if (widget === "controls")
      return `| ${code(path)} | See [controls](facilitators.md#controls) | | ${title} |`;
    if (field.properties) return rows(field, `${path}.`, shown);
    const brief =
      initial !== "" && typeof initial !== "object" && String(initial ?? "").length < 20;
    const meaning = [title, description].filter(Boolean).join(". ");
    const row = `| ${code(path)} | ${values(field)} | ${brief && initial !== undefined ? code(initial) : ""} | ${meaning} |`;
    // The four lists of pages have the same fields, which are given once.
    if (!items?.properties || shown.has(items.title ?? "")) return row;
    shown.add(items.title ?? "");
    return [row, ...rows(items, `${path}[].`, shown)];
  });
}

function section(heading: string, schema: z.ZodType): string {
  const lines = rows(z.toJSONSchema(schema) as FormSchema, "", new Set());
  return [
    heading,
    "",
    "| Field | Values | Default | Meaning |",
    "| --- | --- | --- | --- |",
    ...lines,
    "",
  ].join("\n");
}

const facilitators = [
  "six-hats",
  "six-hats-pilot",
  "timed",
  "koala-proactive",
  "yes-and",
  "custom",
].flatMap((name) => {
  const kind = presets.get(name)?.kind;
  return kind ? section(`### ${code(name)}`, kind.settings) : [];
});

function keepInStep(file: string, rewrite: (current: string) => string): void {
  const current = readFileSync(file, "utf8");
  const wanted = rewrite(current);
  if (process.argv.includes("--write")) writeFileSync(file, wanted);
  else if (wanted !== current) {
    console.error(`${file} is out of date. Run \`npm run format\`.`);
    process.exitCode = 1;
  }
}

keepInStep("docs/reference.md", (current) =>
  [
    `${current.split(marker)[0]}${marker}\n`,
    section("## Fields of a design", designSchema),
    "## Settings of each facilitator\n",
    ...facilitators,
  ].join("\n"),
);

const routeRows = routes.map(({ method, path, summary, fields, required }) => {
  const names = Object.keys(fields).map((name) =>
    required.includes(name) ? `**${code(name)}**` : code(name),
  );
  return `| ${code(`${method} ${path}`)} | ${summary} | ${names.join(", ")} |`;
});
const table = ["| Route | What it does | Fields |", "| --- | --- | --- |", ...routeRows];
keepInStep("docs/reference.md", (current) =>
  current.replace(
    /(?<=<!-- The table below .*\n)[\s\S]*(?=<!-- The table ends)/,
    () => `\n${table.join("\n")}\n\n`,
  ),
);
