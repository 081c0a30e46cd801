import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { type BlindChoice, blindChoices } from "@/core/contract/compare";
import { patternNames } from "@/core/contract/labels";
import { studiesOf, studiesOpenTo } from "@/server/accounts/access";
import type { Account } from "@/server/accounts/accounts";
import type { Db } from "@/server/platform/database/database";
import { publicOrigin } from "@/server/platform/urls";
import { differencesOf } from "@/server/simulation/compare/differences";
import { entrantsOf, plainPrompt } from "@/server/simulation/compare/plan";
import { sampleDiscussions } from "@/server/simulation/compare/samples";
import { planOf } from "@/server/simulation/compare/stored";
import { mostApart } from "@/server/simulation/compare/tally";
import { viewOf } from "@/server/simulation/compare/verdict";
import { action, type Permission } from "./action";
import { nothing, ofComparison, pageNumber } from "./inputs";
import { pageOfRows, paging } from "./paging";
import { noAccess, onComparison, signedIn } from "./permissions";

type Viewer = Extract<Awaited<ReturnType<ReturnType<typeof onComparison>>>, { ok: true }>["value"];

/** Whoever a comparison is shared with may judge it. In a study, that takes an editor. */
const mayJudge = ({ can, comparison, readOnly, account }: Viewer): boolean =>
  (can("edit") || comparison.shared) && !readOnly && account.id !== "";

const judging: Permission<Viewer> = async (...asked) => {
  const found = await onComparison("view")(...asked);
  return !found.ok || mayJudge(found.value) ? found : noAccess;
};

function pageFor(db: Db, account: Account, page: z.output<typeof paging>) {
  const own = account.role === "admin" ? {} : { ownerId: account.id };
  const open = {
    OR: [
      { ...own, studyId: null },
      { shared: true },
      { study: { is: studiesOpenTo(account) }, studyId: { not: null } },
    ],
  };
  return pageOfRows(page, async ({ where, ...query }) => {
    const rows = await db.comparison.findMany({ ...query, where: { AND: [where, open] } });
    return rows.map((row) => {
      const plan = planOf(row);
      const { a, b } = entrantsOf(plan);
      return { id: row.id, createdAt: row.createdAt, a: a.title, b: b.title, source: plan.source };
    });
  });
}

export const pageComparisons = action({
  input: paging,
  permission: signedIn,
  run: ({ db }, page, { account }) => pageFor(db, account, page),
  audit: "only-reads",
});

/** The choices in the form for a new comparison. */
export const readComparisonForm = action({
  input: nothing,
  permission: signedIn,
  async run({ db, library, endpoints }, _, { account }) {
    const editable = account.role === "admin" ? {} : studiesOf(account.id, "edit");
    const studies = await db.study.findMany({
      where: { ...editable, rooms: { some: { status: "closed" } } },
      select: { id: true, title: true, simulated: true },
      orderBy: { createdAt: "desc" },
    });
    return succeed({
      facilitators: (await library.choices()).map((each) =>
        each.ref === "custom" ? { ...each, title: plainPrompt } : each,
      ),
      judges: (await endpoints.list()).map(({ id, name, model }) => ({ id, name, model })),
      studies,
      samples: sampleDiscussions().length,
    });
  },
  audit: "only-reads",
});

/** Where a comparison stands, and its figures so far. It holds nobody's words. */
export const readComparison = action({
  input: ofComparison,
  permission: onComparison("view"),
  run: async ({ comparisonReports }, _, { comparison }) =>
    succeed(await comparisonReports.result(comparison)),
  audit: "only-reads",
});

/** All that its page shows: the discussion with this number, or else those where the sides differ most. */
export const showComparison = action({
  input: ofComparison.extend({ number: pageNumber }),
  permission: onComparison("view"),
  async run({ comparisonReports, blindJudging, config }, { number }, viewer) {
    const { comparison } = viewer;
    const result = await comparisonReports.result(comparison);
    const pairs = [];
    const widest = result.status === "running" ? [] : mostApart(result.each);
    for (const each of number ? [number] : widest) {
      const read = await comparisonReports.judged(comparison.id, each);
      pairs.push(read.ok ? viewOf(each, read.value.recording, read.value.judged) : read.error);
    }
    const plan = planOf(comparison);
    return succeed({
      result,
      pairs,
      people: await blindJudging.summary(comparison.id, result.each),
      differences: differencesOf(plan),
      editing: plan.editing,
      shared: comparison.studyId ? undefined : comparison.shared,
      edits: viewer.can("edit"),
      judges: mayJudge(viewer),
      origin: publicOrigin(config, viewer.origin).origin,
    });
  },
  audit: "only-reads",
});

export const readComparedPair = action({
  input: ofComparison.extend({ number: z.coerce.number().pipe(z.int32()) }),
  permission: onComparison("view"),
  async run({ comparisonReports }, { comparison, number }) {
    const read = await comparisonReports.judged(comparison, number);
    return read.ok ? succeed(viewOf(number, read.value.recording, read.value.judged)) : read;
  },
  audit: "only-reads",
});

export const readBlindPair = action({
  input: ofComparison.extend({ number: pageNumber, after: pageNumber }),
  permission: judging,
  run: async ({ blindJudging }, { comparison, ...wanted }, { account }) =>
    succeed(await blindJudging.next(comparison, account.id, wanted)),
  audit: "only-reads",
});

export const judgeBlindPair = action({
  input: ofComparison.extend({
    number: z.int32(),
    choice: z.enum(Object.keys(blindChoices) as BlindChoice[]),
    labels: z
      .array(
        z.object({
          version: z.enum(["first", "second"]),
          post: z.int32().min(1),
          pattern: z.enum(patternNames),
        }),
      )
      .default([]),
  }),
  permission: judging,
  async run({ blindJudging }, { comparison, number, ...judgement }, { account }) {
    const seat = { comparisonId: comparison, number, accountId: account.id };
    const saved = await blindJudging.save(seat, judgement);
    return saved.ok ? succeed({ comparison, number }) : saved;
  },
  audit: () => "Judged a pair in a comparison",
});
