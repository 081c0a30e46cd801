import { pick, type Random, shuffled } from "@/core/basics/random";
import { chosenOptions } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import { type Answer, type Answers, type Question, withTicked } from "@/core/study/survey";

function atRandom(question: Question, random: Random): Answer {
  const { type, choices, rows, min = 18, max = Math.max(min, 65) } = question;
  const one = (): string => pick(choices, random) ?? "";
  if (type === "number") return Math.min(max, min + Math.floor(random() * (max - min + 1)));
  if (type === "text") return "Simulated answer";
  if (type === "matrix") return Object.fromEntries(rows.map((row) => [row, one()]));
  if (type === "ranking") return shuffled(choices, random);
  if (type !== "multiple") return one();
  const ticked = choices
    .filter(() => random() < 0.5)
    .reduce<string[]>((all, each) => withTicked(question, all, each), []);
  return ticked.length > 0 ? ticked : [one()];
}

/** Random answers, but for a ballot that agrees with the board of the last room. */
export function scriptedAnswers(
  questions: Question[],
  random: Random,
  room: RoomState | undefined,
): Answers {
  const answers = Object.fromEntries(
    questions.map((question) => [question.name, atRandom(question, random)]),
  );
  const [yes, no = ""] = questions.find(({ name }) => name === "ballot_decided")?.choices ?? [];
  if (!yes || !room) return answers;
  answers.ballot_decided = (room.setup.board ? room.decision : random() < 0.8) ? yes : no;
  const labels = chosenOptions(room).flatMap(({ label }) => label ?? []);
  if (room.decision && room.setup.options)
    answers.ballot_choice = room.setup.answer ? labels : (labels[0] ?? "");
  return answers;
}
