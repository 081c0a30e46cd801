import type { ChartSection } from "@/core/contract/charts";
import type { Code } from "@/core/contract/coding";
import type { Design } from "@/core/study/design";
import { measuredBy } from "./comparison";
import { differencesChart, type Measured, meansChart } from "./estimates";
import { type Arm, type Figure, meansByFigure, percent } from "./figures";
import { average } from "./statistics";

/** A withdrawal erases posts, and with them whatever would have been found there. */
const postsWith =
  (code: number): Figure =>
  ({ citations, withdrawn }) =>
    withdrawn ? undefined : citations?.filter((cited) => cited.code === code).length;

const wasShared =
  (posts: Figure): Figure =>
  (facts, discussion) => {
    const count = posts(facts, discussion);
    return count === undefined ? undefined : percent(count > 0);
  };

export function codebookSection(design: Design, arms: Arm[], codebook: Code[]): ChartSection {
  const ofKind = (wanted: Code["kind"]): [string, Figure][] =>
    codebook.flatMap(({ kind, name }, index): [string, Figure][] =>
      kind === wanted ? [[name, postsWith(index + 1)]] : [],
    );
  const codes = ofKind("code");
  const facts = ofKind("fact").map(([name, posts]): [string, Figure] => [name, wasShared(posts)]);
  const shared: Measured = {
    title: "Private facts shared (%)",
    about: "Model-labelled.",
    digits: 1,
    values: measuredBy(arms, (...one) => average(facts.map(([, figure]) => figure(...one)))),
  };
  const look = { about: "Model-labelled." };
  return {
    title: "Your codebook",
    about:
      "Model-labelled, in people's posts, with any corrections by researchers. n counts what has been coded, without discussions from which someone withdrew.",
    charts: [
      ...meansChart(design, shared),
      ...differencesChart(design, shared),
      ...meansByFigure(arms, "Discussions in which each fact was shared (%)", facts, look),
      ...meansByFigure(arms, "Posts with each code, per discussion", codes, { ...look, digits: 1 }),
      ...codes.flatMap(([name, figure]) =>
        differencesChart(design, {
          title: `Posts coded "${name}"`,
          digits: 1,
          values: measuredBy(arms, figure),
          ...look,
        }),
      ),
    ],
  };
}
