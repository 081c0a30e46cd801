import { byKey } from "@/core/basics/collections";
import { comparable } from "@/core/basics/text";
import type { BarChart, ChartSection } from "@/core/contract/charts";
import { shareOf } from "@/server/analysis/observations";
import { type Arm, type Figure, ifAny, means, meansByFigure, percent } from "./figures";

const mostDecisions = 12;

/** A withdrawal erases words, so that what is left would be too few. */
const unlessWithdrawn =
  (figure: Figure): Figure =>
  (facts, discussion) =>
    facts.withdrawn ? undefined : figure(facts, discussion);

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
    return meansByFigure(arms, `What groups decided (%): ${topic}`, figures, {
      about: named.size > mostDecisions ? `The ${mostDecisions} commonest of ${named.size}.` : "",
    });
  });
}

function agentsByPhase(arms: Arm[]): BarChart[] {
  const voicesIn = ({ discussions }: Arm) => discussions.flatMap(({ facts }) => facts.voices);
  const series = [...new Set(arms.flatMap(voicesIn).map(({ agent }) => agent))].sort();
  const rows = arms.flatMap((arm) =>
    ["divergent", "convergent"].map((wanted) => {
      const voices = voicesIn(arm).filter(({ phase }) => phase === wanted);
      const n = arm.discussions.length;
      return {
        label: `${arm.name}, ${wanted}`,
        n,
        values: series.map((name) =>
          n > 0 ? voices.filter(({ agent }) => agent === name).length / n : null,
        ),
      };
    }),
  );
  return ifAny({ kind: "stacked", title: "Hats and agents by phase", series, rows, digits: 1 });
}

/** How the discussions went. These are means, because conditions differ in how many they have. */
export function conditionSections(arms: Arm[]): ChartSection[] {
  const stacked = { kind: "stacked", digits: 1 } as const;
  const labelled = { ...stacked, about: "Model-labelled, unless a researcher corrected them." };
  return [
    {
      title: "Discussions",
      about: "Means over those that have ended. Times leave out pauses.",
      charts: [
        ...decisions(arms),
        ...means(
          arms,
          "Posts",
          { People: (f) => f.peoplePosts, Facilitator: (f) => f.ownPosts },
          stacked,
        ),
        ...means(
          arms,
          "Words",
          {
            People: unlessWithdrawn((f) => f.peopleWords),
            Facilitator: unlessWithdrawn((f) => f.ownWords),
          },
          stacked,
        ),
        ...means(
          arms,
          "Inequality around an intervention (Gini)",
          { Before: (f) => f.giniBefore, After: (f) => f.giniAfter },
          { digits: 3, about: "0 is even. The 2 minutes on each side of a facilitator's post." },
        ),
        ...means(
          arms,
          "The facilitator's share (%)",
          {
            "Of posts": (f) => percent(shareOf(f.ownPosts, f.peoplePosts)),
            "Of words": unlessWithdrawn((f) => percent(shareOf(f.ownWords, f.peopleWords))),
          },
          { digits: 1 },
        ),
        ...agentsByPhase(arms),
        ...means(arms, "Seconds to answer a question", { Mean: (f) => f.answerSec }, { digits: 1 }),
      ],
    },
    {
      title: "Ideas",
      about: "Means over the discussions that have been coded, which n counts.",
      charts: [
        ...means(
          arms,
          "Ideas by origin",
          { People: (f) => f.ideas?.people, Facilitator: (f) => f.ideas?.ai },
          labelled,
        ),
        ...means(
          arms,
          "Top ideas by origin",
          { People: (f) => f.ideas?.topPeople, Facilitator: (f) => f.ideas?.topAi },
          labelled,
        ),
      ],
    },
    {
      title: "Steering",
      about:
        "A facilitator can shift an outcome without anyone noticing. These show association, not cause.",
      charts: [
        ...means(
          arms,
          "Chosen options that came from the facilitator (%)",
          { Mean: (f) => percent(f.chosenFromAi) },
          { digits: 1 },
        ),
        ...means(
          arms,
          "Supporters gained by an option that the facilitator named",
          { "Minute before": (f) => f.backingBefore, "Minute after": (f) => f.backingAfter },
          { digits: 2 },
        ),
      ],
    },
  ];
}
