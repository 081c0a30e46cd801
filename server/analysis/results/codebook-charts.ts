import type { ChartSection } from "@/core/contract/charts";
import type { Code } from "@/core/contract/coding";
import { numbered, postsCited } from "@/server/analysis/observations";
import { type Arm, type Figure, meansByFigure } from "./figures";

export function codebookSection(arms: Arm[], codebook: Code[]): ChartSection {
  const figures = (kind: Code["kind"], of: (posts: number) => number): [string, Figure][] =>
    numbered(codebook, kind).map(([name, entry]) => [
      name,
      (facts) => {
        const posts = postsCited(facts, entry);
        return posts && of(posts);
      },
    ]);
  const look = { about: "Model-labelled." };
  return {
    title: "Your codebook",
    about:
      "Model-labelled, in people's posts, with any corrections by researchers. n counts what has been coded, without discussions from which someone withdrew.",
    charts: [
      ...meansByFigure(
        arms,
        "Discussions in which each fact was shared (%)",
        figures("fact", () => 100),
        look,
      ),
      ...meansByFigure(
        arms,
        "Posts with each code, per discussion",
        figures("code", (posts) => posts),
        { ...look, digits: 1 },
      ),
    ],
  };
}
