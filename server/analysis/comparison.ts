import { byKey } from "@/core/basics/collections";
import { comparable } from "@/core/basics/text";
import type { BarChart, ChartSection } from "@/core/contract/charts";
import type { Design } from "@/core/study/design";
import { differencesChart, type Measured, meansChart } from "./estimates";
import { type Arm, type Figure, meansByFigure, percent, shareOf } from "./figures";
import type { AnswerValue } from "./responses";
import { personalScores } from "./scores";
import { byNumber, numberOf, questionTitle } from "./survey-charts";

const mostDecisions = 12;

export function measuredBy(arms: Arm[], figure: Figure): Measured["values"] {
  return arms
    .flatMap(({ discussions }) => discussions)
    .flatMap((each) => {
      const value = figure(each.facts, each);
      return value === undefined ? [] : { groupId: each.groupId, condition: each.condition, value };
    });
}

/** Ballots that wait are those that differ, so a rate without them would be no fair sample. */
function awaitingChecks(arms: Arm[]): Map<string, string> {
  return new Map(
    arms.flatMap(({ name, discussions }) => {
      const { length } = discussions.filter(({ facts }) => facts.consensusState === "unchecked");
      return length > 0 ? [[name, `Discussions with ballots still to check: ${length}`]] : [];
    }),
  );
}

function decisions(arms: Arm[]): BarChart[] {
  const all = arms.flatMap(({ discussions }) => discussions);
  return [...byKey(all, ({ topic }) => topic)].flatMap(([topic, held]) => {
    const named = byKey(
      held.flatMap(({ ratified = [] }) => ratified),
      comparable,
    );
    const figures = [...named]
      .sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || a.localeCompare(b))
      .slice(0, mostDecisions)
      .map(([key, [label = ""]]): [string, Figure] => [
        label,
        (_, each) =>
          each.topic === topic
            ? percent(each.ratified?.some((option) => comparable(option) === key))
            : undefined,
      ]);
    return meansByFigure(arms, `What groups ratified (%): ${topic}`, figures, {
      about: named.size > mostDecisions ? `The ${mostDecisions} commonest of ${named.size}.` : "",
    });
  });
}

/** What a study is run to learn: how each condition's groups ended up, and how far they differ. */
export function outcomes(design: Design, arms: Arm[], answers: AnswerValue[]): ChartSection {
  const byModel = measuredBy(arms, (f) => (f.checkedBy === "model" ? 1 : undefined)).length;
  const rate: Pick<Measured, "digits" | "isRate" | "range"> = {
    digits: 1,
    isRate: true,
    range: [0, 100],
  };
  const measures: Measured[] = [
    {
      title: "Score of the group's decision",
      about:
        "From 0 to 1, where 1 matches the key. It is of what was ratified, or else of what every ballot names.",
      range: [0, 1],
      values: measuredBy(arms, (f) => f.scored?.score),
      digits: 2,
    },
    ...personalScores(answers),
    {
      title: "Said that they decided (%)",
      about: "Every closing ballot says so, whatever it names.",
      values: measuredBy(arms, (f) => percent(f.allSaidDecided)),
      ...rate,
    },
    {
      title: "Consensus (%)",
      about: `Every closing ballot names the same decision.${byModel > 0 ? ` Model-labelled in ${byModel} of the discussions.` : ""}`,
      values: measuredBy(arms, (f) => percent(f.consensus)),
      waiting: awaitingChecks(arms),
      ...rate,
    },
    {
      title: "Evenness of participation",
      about: "1 less the Gini coefficient of people's post counts. 1 is even.",
      values: measuredBy(arms, ({ gini }) => (gini === undefined ? undefined : 1 - gini)),
      digits: 2,
    },
    {
      title: "Ratified a decision on the board (%)",
      values: measuredBy(
        arms,
        (f, { ratified }) => ratified && percent(f.decidedSec !== undefined),
      ),
      ...rate,
    },
  ];
  return {
    title: arms.length > 1 ? "The conditions compared" : "Outcomes",
    about: [
      "Discussions that ran to their end. n counts groups, and the intervals are 95%.",
      design.shareOptions &&
        "The rooms learnt from each other, so groups are not independent, as these intervals assume.",
      design.lobby.hosted &&
        "In a class, people can be moved and mixed, so groups may share members.",
    ]
      .filter(Boolean)
      .join(" "),
    charts: [
      ...measures.flatMap((each) => [
        ...meansChart(design, each),
        ...differencesChart(design, each),
      ]),
      ...decisions(arms),
    ],
  };
}

export function otherDifferences(
  design: Design,
  arms: Arm[],
  answers: AnswerValue[],
): ChartSection {
  const asked = [...byNumber(answers.filter(({ condition }) => condition)).values()].map(
    (given): Measured => ({
      title: questionTitle(given[0] as AnswerValue),
      digits: 2,
      values: given.map((answer) => ({
        groupId: answer.groupId ?? "",
        condition: answer.condition ?? "",
        value: numberOf(answer) as number,
      })),
    }),
  );
  const figures: Record<string, Figure> = {
    "Seconds to a ratified decision": (f) => f.decidedSec,
    "Posts by people": (f) => f.peoplePosts,
    "The facilitator's share of posts (%)": (f) => shareOf(f.ownPosts, f.peoplePosts),
    "Ideas (model-labelled)": (f) => f.ideas && f.ideas.people + f.ideas.ai,
  };
  const observed = Object.entries(figures).map(
    ([title, figure]): Measured => ({ title, digits: 1, values: measuredBy(arms, figure) }),
  );
  return {
    title: "Other differences between conditions",
    about: "n counts groups. The intervals are 95%, with no correction for several comparisons.",
    charts: [...asked, ...observed].flatMap((each) => differencesChart(design, each)),
  };
}
