import { notFound } from "next/navigation";
import { csv, download } from "@/app/responses";
import { services } from "@/server/bridge";
import { openStudy } from "../../study";

/** Files that hold codes or outside ids. Only editors get them, and each download is logged. */
export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string; name: string }> },
): Promise<Response> {
  const { id, name } = await params;
  const { study, account } = await openStudy(id, "edit");
  const { studies, identities } = services();
  const files = new Map<string, [about: string, type: string, make: () => Promise<string>]>([
    ["design.yaml", ["the design", "application/yaml", () => studies.file(study, "yaml")]],
    ["design.json", ["the design", "application/json", () => studies.file(study, "json")]],
    [
      "links.csv",
      ["the file that links participants to outside ids", csv, () => identities.linkFile(study)],
    ],
    ["bonuses.csv", ["the bonus file", csv, () => identities.bonusFile(study)]],
  ]);
  const [about, type, make] = files.get(name) ?? notFound();
  await studies.record(id, account.id, `Downloaded ${about}`);
  return download(name, type, await make());
}
