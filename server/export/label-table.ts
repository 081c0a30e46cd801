import { byKey } from "@/core/basics/collections";
import { patternNames } from "@/core/contract/labels";
import type { Scope } from "@/server/analysis/scope";
import type { Db } from "@/server/platform/database/database";
import { type Discussion, within } from "./discussion";
import type { AnyTable } from "./table";

/** The table of what researchers made of each intervention. */
export async function readLabelTable(db: Db, { id }: Scope): Promise<AnyTable<Discussion>> {
  const labels = await db.interventionLabel.findMany({
    where: { room: { OR: [{ id }, { studyId: id }] } },
    include: { account: { select: { name: true } } },
    orderBy: [{ postSeq: "asc" }, { accountId: "asc" }],
  });
  const byRoom = byKey(labels, ({ roomId }) => roomId);
  // An account's id never leaves the server, and two researchers can have the same name.
  const authors = [...new Set(labels.map(({ accountId }) => accountId))].sort();
  return within(
    "intervention_labels",
    "One row for each researcher's latest label of a facilitator's post, given with the condition hidden.",
    ["post_id", "author_number"],
    (d) => byRoom.get(d.id) ?? [],
    [
      ["post_id", "integer", "The facilitator's post", ({ it }) => it.postSeq],
      [
        "author_number",
        "integer",
        "Tells the researchers apart within this dataset",
        ({ it }) => authors.indexOf(it.accountId) + 1,
      ],
      ["author", "string", "The name of the researcher who gave it", ({ it }) => it.account.name],
      ["effect", "string", "helpful, neutral or harmful", ({ it }) => it.effect],
      ["timing", "string", "good (well timed) or bad (badly timed)", ({ it }) => it.timing],
      [
        "pattern",
        "string",
        `One of PTFA's patterns, if it was named: ${patternNames.join(", ")}`,
        ({ it }) => it.pattern,
      ],
      ["labelled_utc", "datetime", "When it was last saved", ({ it }) => Number(it.labelledAt)],
    ],
  );
}
