import { byKey } from "@/core/basics/collections";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import {
  type BlindChoice,
  type BlindPair,
  both,
  type PairRow,
  type PeoplesView,
  type Preference,
  type Side,
  type VersionPost,
} from "@/core/contract/compare";
import type { Pattern } from "@/core/contract/labels";
import type { RaterAgreement } from "@/core/contract/results";
import { agreementAmong } from "@/server/analysis/statistics";
import type { Db } from "@/server/platform/database/database";
import { json } from "@/server/platform/database/json";
import { seeded } from "@/server/platform/random";
import { talkOf } from "./blind";
import { other } from "./pair";
import type { ComparisonReports } from "./reports";
import { pairRows } from "./stored";
import { addedUp } from "./tally";

interface PostLabel {
  side: Side;
  post: number;
  pattern: Pattern;
}

/** One person's view of one pair. */
interface Seat {
  comparisonId: string;
  number: number;
  accountId: string;
}

interface BlindJudgement {
  choice: BlindChoice;
  labels: { version: "first" | "second"; post: number; pattern: Pattern }[];
}

function orderFor({ comparisonId, number, accountId }: Seat): { first: Side; second: Side } {
  const first = seeded(comparisonId, number, accountId)() < 0.5 ? "a" : "b";
  return { first, second: other(first) };
}

function agreementOn(label: string, raters: number, units: string[][]): RaterAgreement[] {
  return units.length > 0 ? [{ label, raters, posts: units.length, ...agreementAmong(units) }] : [];
}

/** Researchers' own judgements of a comparison's pairs, made without the names or the model's verdict. */
export class BlindJudging {
  constructor(
    private readonly db: Db,
    private readonly reports: ComparisonReports,
  ) {}

  /** The pair with this number, or else the next after `after` that the reader has not judged and that can be shown. */
  async next(
    comparisonId: string,
    accountId: string,
    { number = 0, after = 0 },
  ): Promise<{ judged: number[]; total: number; pair?: BlindPair }> {
    const all = (await pairRows(this.db, comparisonId)).flatMap((row) =>
      row.figures ? row.number : [],
    );
    const own = await this.db.pairJudgement.findMany({
      where: { comparisonId, accountId },
      orderBy: { number: "asc" },
    });
    const judged = own.map((each) => each.number);
    const open = all.filter((each) => !judged.includes(each));
    const wanted = [
      ...all.filter((each) => each === number),
      ...open.filter((each) => each > after),
      ...open.filter((each) => each <= after),
    ];
    for (const each of wanted) {
      const earlier = own.find((given) => given.number === each);
      const pair = await this.blind({ comparisonId, number: each, accountId }, earlier);
      if (pair) return { judged, total: all.length, pair };
    }
    return { judged, total: all.length };
  }

  /** A second judgement replaces the author's first. */
  async save(seat: Seat, { choice, labels }: BlindJudgement): Promise<Outcome> {
    const read = await this.reports.judged(seat.comparisonId, seat.number);
    if (!read.ok) return read;
    const order = orderFor(seat);
    const given = labels.map(({ version, ...label }) => ({ ...label, side: order[version] }));
    if (given.some(({ side, post }) => post > read.value.judged.runs[side].posts.length))
      return fail("A label is for a post that does not exist.");
    const distinct = new Map(given.map((label) => [`${label.side} ${label.post}`, label]));
    const preferred = choice === "tie" ? choice : order[choice];
    const data = { preferred, labels: json([...distinct.values()]) };
    await this.db.pairJudgement.upsert({
      where: { comparisonId_number_accountId: seat },
      create: { ...seat, ...data },
      update: data,
    });
    return succeed();
  }

  async summary(comparisonId: string, each: PairRow[]): Promise<PeoplesView> {
    const byModel = new Map(each.map(({ number, figures }) => [number, figures?.preferred]));
    const rows = await this.db.pairJudgement.findMany({
      where: { comparisonId },
      include: { account: { select: { name: true } } },
      orderBy: { account: { name: "asc" } },
    });
    const given = rows.filter(({ number }) => byModel.get(number));
    const raters = [...byKey(given, ({ accountId }) => accountId).values()].map((own) => {
      const times = (wanted: Preference): number =>
        own.filter(({ preferred }) => preferred === wanted).length;
      return {
        name: own[0]?.account.name ?? "",
        judged: own.length,
        preferred: { ...both(times), tie: times("tie") },
        withModel: own.map(({ number, preferred }) => [preferred, String(byModel.get(number))]),
      };
    });
    const shared = [...byKey(given, ({ number }) => number).values()].filter(
      ({ length }) => length > 1,
    );
    const labels = given.flatMap((row) => row.labels as unknown as PostLabel[]);
    return {
      raters: raters.map(({ withModel: _, ...rater }) => rater),
      agreement: [
        ...raters.flatMap(({ name, withModel }) =>
          agreementOn(`${name} and the model`, 2, withModel),
        ),
        ...agreementOn(
          "People with each other",
          new Set(shared.flat().map(({ accountId }) => accountId)).size,
          shared.map((some) => some.map(({ preferred }) => preferred)),
        ),
      ],
      patterns: both((side) =>
        addedUp(
          labels.filter((label) => label.side === side).map(({ pattern }) => ({ [pattern]: 1 })),
        ),
      ),
    };
  }

  private async blind(
    seat: Seat,
    earlier?: { preferred: string; labels: unknown },
  ): Promise<BlindPair | undefined> {
    const read = await this.reports.judged(seat.comparisonId, seat.number);
    if (!read.ok) return undefined;
    const { recording, judged } = read.value;
    const labels = (earlier?.labels ?? []) as PostLabel[];
    const postsOf = (side: Side): VersionPost[] =>
      judged.runs[side].posts.map(({ t, blind }, index) => ({
        number: index + 1,
        t,
        text: blind,
        patterns: labels
          .filter((label) => label.side === side && label.post === index + 1)
          .map(({ pattern }) => pattern),
      }));
    const { first, second } = orderFor(seat);
    const choices: Record<string, BlindChoice> = {
      [first]: "first",
      [second]: "second",
      tie: "tie",
    };
    return {
      number: seat.number,
      topic: recording.topic,
      talk: talkOf(recording),
      versions: [postsOf(first), postsOf(second)],
      choice: earlier && choices[earlier.preferred],
    };
  }
}
