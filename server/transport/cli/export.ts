import { resolve } from "node:path";
import { runAction } from "./run-action";

interface Flags {
  out: string;
  demographics?: boolean;
  only?: string;
  license?: string;
  author?: string[];
  citation?: string;
}

export async function exportDataset(
  id: string,
  { out, demographics, only, author: authors, ...rest }: Flags,
): Promise<void> {
  const folder = resolve(out);
  const { discussions: count } = await runAction("exportDataset", {
    dataset: id,
    folder,
    demographics,
    only: only?.split(","),
    publication: { ...rest, ...(authors && { authors }) },
  });
  console.log(`Wrote ${count} ${count === 1 ? "discussion" : "discussions"} to ${folder}`);
}
