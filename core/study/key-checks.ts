import { type Problem, problemAt } from "@/core/basics/outcome";
import type { Path } from "@/core/basics/paths";
import { questionsIn } from "./analysis/scales";
import type { Design } from "./design";
import type { DesignQuestion } from "./pages";
import { questionTypeFor, type Task } from "./task";

// Keys that are well formed, but tell no answer from another. A change of kind can leave one behind.

type Keyed = Pick<DesignQuestion, "type" | "choices" | "key" | "correct" | "min" | "max">;

const asKeyed = ({ answer, options, key }: Task): Keyed => ({
  type: questionTypeFor[answer],
  choices: options,
  key,
});

function keyedIn(design: Design): [path: Path, keyed: Keyed][] {
  const topics = [
    ...design.topics.map((topic, at) => [["topics", at], topic] as const),
    ...design.conditions.map(({ topic }, at) => [["conditions", at, "topic"], topic] as const),
  ];
  return [
    ...topics.flatMap(([path, topic]): [Path, Keyed][] =>
      typeof topic === "object" ? [[[...path, "key"], asKeyed(topic)]] : [],
    ),
    ...questionsIn(design).map(({ path, question }): [Path, Keyed] => [
      [...path, question.correct ? "correct" : "key"],
      question,
    ]),
  ];
}

const hasEveryChoice = ({ choices, key = [] }: Keyed): boolean =>
  key.length > 0 && choices.every((choice) => key.includes(choice));

function faultOf(keyed: Keyed): string | undefined {
  const { type, correct, key = [], min = -Infinity, max = Infinity } = keyed;
  if (type === "single" || type === "likert")
    return hasEveryChoice(keyed)
      ? "The key has every choice, so every answer would be right. Keep only the right ones"
      : undefined;
  const right = correct ? [correct] : key;
  if (type !== "number" || right.length === 0) return undefined;
  const outside = right.find((each) => Number(each) < min || Number(each) > max);
  if (outside) return `Nobody can answer ${outside}, which is outside the least and the most`;
  return min === max ? `Only ${min} can be answered, so every answer would be right` : undefined;
}

export const taskKeyFault = (task: Task): string | undefined => faultOf(asKeyed(task));

export function keyFaults(design: Design): Problem[] {
  return keyedIn(design).flatMap(([path, keyed]) => {
    const fault = faultOf(keyed);
    return fault ? problemAt(path, fault) : [];
  });
}

export function keyNotes(design: Design): Problem[] {
  return keyedIn(design)
    .filter(([, keyed]) => keyed.type === "multiple" && hasEveryChoice(keyed))
    .map(([path]) =>
      problemAt(path, "The key has every choice, so only choosing all of them scores."),
    );
}
