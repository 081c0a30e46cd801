import { notFound } from "next/navigation";
import { load } from "@/app/perform";
import { csv, download } from "@/app/responses";

const markdown = "text/markdown; charset=utf-8";

/** A study's small files. Those that hold codes, names or outside ids are only for editors, and each download of them is logged. */
export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; name: string }> },
): Promise<Response> {
  const { id: study, name } = await params;
  const files = new Map<string, [type: string, make: () => Promise<string>]>([
    ["design.yaml", ["application/yaml", () => load("downloadDesign", { study, format: "yaml" })]],
    ["design.json", ["application/json", () => load("downloadDesign", { study, format: "json" })]],
    ["participation.csv", [csv, () => load("downloadParticipation", { study })]],
    ["links.csv", [csv, () => load("downloadLinks", { study })]],
  ]);
  for (const document of ["preregistration", "data-description"] as const)
    files.set(`${document}.md`, [markdown, () => load("downloadDraft", { study, document })]);
  const batch = /^bonuses-(\d{1,6})\.csv$/.exec(name)?.[1];
  if (batch) files.set(name, [csv, () => load("downloadBatch", { study, batch })]);
  const [type, make] = files.get(name) ?? notFound();
  return download(name, type, await make());
}
