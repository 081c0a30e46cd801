import { sum } from "simple-statistics";
import { byKey } from "@/core/basics/collections";
import type { BarChart, ChartSection, Difference, IntervalChart } from "@/core/contract/charts";
import type { Study } from "@/server/studies/study";
import type { Facts } from "./facts";
import type { AnswerValue } from "./responses";
import { average, fewestGroups, pairedInterval, welchInterval } from "./statistics";
import { byScale, scaleTitle } from "./survey-charts";

/** A discussion that ran to its end. */
export interface FinishedDiscussion {
  groupId: string;
  condition: string;
  board: boolean;
  facts: Facts;
}

type Figure = (facts: Facts) => number | undefined;

const percent = (share: number | undefined): number | undefined =>
  share === undefined ? undefined : 100 * share;
const shareOf = (own: number, others: number): number | undefined =>
  own + others > 0 ? (100 * own) / (own + others) : undefined;

const consensus: Figure = (f) =>
  f.consensus === undefined ? undefined : 100 * Number(f.consensus);
const postShare: Figure = (f) => shareOf(f.ownPosts, f.peoplePosts);

export function conditionSections(
  { design }: Study,
  observed: FinishedDiscussion[],
): ChartSection[] {
  const arms = design.conditions.map(({ name }) => ({
    label: name,
    facts: observed.filter(({ condition }) => condition === name).map(({ facts }) => facts),
  }));
  /** A chart is left out if no discussion has any of its figures. */
  const chart =
    (kind: BarChart["kind"], combine: (values: number[]) => number | undefined) =>
    (title: string, figures: Record<string, Figure>, digits = 0, about?: string): BarChart[] => {
      const rows = arms.map(({ label, facts }) => ({
        label,
        values: Object.values(figures).map((of) => {
          const known = facts.flatMap((each) => of(each) ?? []);
          return known.length > 0 ? (combine(known) ?? null) : null;
        }),
      }));
      return rows.some(({ values }) => values.some((value) => value !== null))
        ? [{ kind, title, about, digits, series: Object.keys(figures), rows }]
        : [];
    };
  const [totals, counts, means] = [
    chart("stacked", sum),
    chart("grouped", sum),
    chart("grouped", average),
  ];

  const agents = [
    ...new Set(observed.flatMap(({ facts }) => facts.voices.map(({ agent }) => agent))),
  ].sort();
  const hats = arms.flatMap(({ label, facts }) =>
    (["divergent", "convergent"] as const).map((wanted) => {
      const voices = facts.flatMap((each) => each.voices).filter(({ phase }) => phase === wanted);
      return {
        label: `${label}, ${wanted}`,
        values: agents.map((name) => voices.filter(({ agent }) => agent === name).length),
      };
    }),
  );

  return [
    {
      title: "Discussions",
      about: "Those that ran to their end. Counts are totals. The rest are means over discussions.",
      charts: [
        ...counts("Discussions", { Discussions: () => 1 }),
        ...means(
          "Consensus rate (%)",
          { Consensus: consensus },
          1,
          "Every closing ballot that came back says that the group decided. Discussions with no ballot are left out.",
        ),
        ...totals("Posts", { People: (f) => f.peoplePosts, Facilitator: (f) => f.ownPosts }),
        ...totals("Words", { People: (f) => f.peopleWords, Facilitator: (f) => f.ownWords }),
        ...means(
          "Seconds to a ratified decision",
          { Mean: (f) => f.decidedSec },
          0,
          "Among discussions that ratified one on the board.",
        ),
        ...means(
          "Inequality of participation (Gini)",
          { Whole: (f) => f.gini, Before: (f) => f.giniBefore, After: (f) => f.giniAfter },
          3,
          "0 is even. Before and after are the 2 minutes on each side of an intervention.",
        ),
        ...means(
          "The facilitator's share (%)",
          {
            "Of posts": postShare,
            "Of words": (f) => (f.withdrawn ? undefined : shareOf(f.ownWords, f.peopleWords)),
          },
          1,
        ),
        ...(agents.length > 0
          ? [
              {
                kind: "stacked" as const,
                title: "Hats and agents by phase",
                series: agents,
                rows: hats,
              },
            ]
          : []),
        ...means("Seconds to answer a question", { Mean: (f) => f.answerSec }, 1),
      ],
    },
    {
      title: "Ideas",
      about:
        "Labelled by a model after the discussion, except where a researcher has corrected them.",
      charts: [
        ...totals("Ideas by origin", { People: (f) => f.ideas?.people, AI: (f) => f.ideas?.ai }),
        ...totals("Top ideas by origin", {
          People: (f) => f.ideas?.topPeople,
          AI: (f) => f.ideas?.topAi,
        }),
      ],
    },
    {
      title: "Steering",
      about:
        "A facilitator can shift an outcome without anyone noticing. These show association, not cause.",
      charts: [
        ...means(
          "Chosen options that came from the AI (%)",
          { Mean: (f) => percent(f.chosenFromAi) },
          1,
        ),
        ...means(
          "Backers gained by an option that the facilitator named",
          { "Minute before": (f) => f.backingBefore, "Minute after": (f) => f.backingAfter },
          2,
        ),
      ],
    },
    {
      title: "Did each group get its treatment?",
      charts: [
        ...counts("Turns without the model", {
          "Failed turns": (f) => f.failures.length,
          "Posts covering a failure": (f) => f.coveredOutages,
          "Owed posts covering a pass": (f) => f.coveredOwed,
        }),
        ...counts("Other disturbances", {
          "Control changes": (f) => f.controlChanges,
          "Researcher interventions": (f) => f.interventions,
          Dropouts: (f) => f.dropouts,
          "With an outage": (f) => Number(f.outageSec > 0),
        }),
      ],
    },
  ];
}

interface Value {
  groupId: string;
  condition: string;
  value?: number;
}

function difference(values: Value[], [a, b]: [string, string], paired: boolean): Difference {
  const byGroup = (name: string): Map<string, number> => {
    const known = values.filter(
      ({ condition, value }) => condition === name && value !== undefined,
    );
    return new Map(
      [...byKey(known, ({ groupId }) => groupId)].map(([id, own]) => [
        id,
        average(own.map(({ value }) => value)) as number,
      ]),
    );
  };
  const [inA, inB] = [byGroup(a), byGroup(b)];
  const pairs = [...inA].flatMap(([id, value]) =>
    inB.has(id) ? value - (inB.get(id) as number) : [],
  );
  const row = {
    label: `${a} − ${b}`,
    groups: paired ? `${pairs.length} paired` : `${inA.size} and ${inB.size}`,
  };
  if ((paired ? pairs.length : Math.min(inA.size, inB.size)) < fewestGroups)
    return { ...row, missing: `Too few groups: ${fewestGroups} are needed` };
  const estimate = paired
    ? pairedInterval(pairs)
    : welchInterval([...inA.values()], [...inB.values()]);
  return estimate.high - estimate.low > 1e-9
    ? { ...row, estimate }
    : { ...row, missing: `${estimate.mean.toFixed(2)} in every group, so no interval` };
}

export function differences(
  { design }: Study,
  observed: FinishedDiscussion[],
  answers: AnswerValue[],
): ChartSection {
  const names = design.conditions.map(({ name }) => name);
  const pairs = names.flatMap((a, index) =>
    names.slice(0, index).map((b): [string, string] => [a, b]),
  );
  const paired = design.assignment.conditions === "within";
  const figures: Record<string, Figure> = {
    "Consensus rate (points)": consensus,
    "Seconds to a ratified decision": (f) => f.decidedSec,
    "Posts by people": (f) => f.peoplePosts,
    "Inequality of participation (Gini)": (f) => f.gini,
    "The facilitator's share of posts (points)": postShare,
    Ideas: (f) => f.ideas && f.ideas.people + f.ideas.ai,
  };
  const measured: [string, Value[]][] = [
    ...[...byScale(answers.filter(({ condition }) => condition)).values()].map(
      (given): [string, Value[]] => [
        scaleTitle(given[0] as AnswerValue),
        given.map(({ participant, condition, score }) => ({
          groupId: participant.groupId ?? "",
          condition: condition ?? "",
          value: score,
        })),
      ],
    ),
    ...Object.entries(figures).map(([title, of]): [string, Value[]] => [
      title,
      observed.map((each) => ({ value: of(each.facts), ...each })),
    ]),
  ];
  const charts = measured
    .filter(([, values]) => pairs.length > 0 && values.some(({ value }) => value !== undefined))
    .map(
      ([title, values]): IntervalChart => ({
        kind: "intervals",
        title: `Difference: ${title}`,
        rows: pairs.map((pair) => difference(values, pair, paired)),
      }),
    );
  const method = paired ? "paired t intervals" : "Welch's t intervals";
  return {
    title: "Differences between conditions",
    about: `The group is the unit. These are 95% ${method}, with no correction for making several comparisons.`,
    charts,
  };
}
