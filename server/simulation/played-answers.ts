import { z } from "zod";
import type { PageScreen } from "@/core/contract/screens";
import {
  type Answers,
  answerInWords,
  type Question,
  shownQuestions,
  withTicked,
} from "@/core/study/survey";
import type { Mind } from "./mind";

/** A ranking and a matrix are asked item by item, under plain keys, which small models and strict servers both manage. */
const itemsOf = ({ type, rows, choices }: Question): [key: string, item: string][] =>
  (type === "matrix" ? rows : choices).map((item, index) => [`item_${index + 1}`, item]);

const byItem = (question: Question, value: z.ZodType): z.ZodType =>
  z.object(Object.fromEntries(itemsOf(question).map(([key]) => [key, value])));

function schemaOf(question: Question): z.ZodType {
  const choice = (): z.ZodType => z.enum(question.choices);
  switch (question.type) {
    case "text":
      return z.string();
    case "number":
      return z.number();
    case "multiple":
      return z.array(choice());
    case "ranking":
      return byItem(question, z.number());
    case "matrix":
      return byItem(question, choice());
    default:
      return choice();
  }
}

function described(question: Question): object {
  const { name, title, type, min, max, labels, showIf, equals } = question;
  const itemised = type === "ranking" || type === "matrix";
  return {
    name,
    title,
    min,
    max,
    how: type === "ranking" ? "Give each item its place, with 1 for the first." : undefined,
    items: itemised
      ? Object.fromEntries(itemsOf(question).map(([key, item]) => [key, labels?.[item] ?? item]))
      : undefined,
    nullUnless: showIf && `${showIf} is ${equals}`,
  };
}

function answerFrom(question: Question, said: unknown): Answers[string] | undefined {
  const { success, data } = schemaOf(question).safeParse(said);
  if (!success) return undefined;
  const items = itemsOf(question);
  const given = data as Record<string, number | string>;
  if (question.type === "matrix")
    return Object.fromEntries(items.map(([key, row]) => [row, given[key] as string]));
  if (question.type === "ranking")
    return items
      .sort(([a], [b]) => (given[a] as number) - (given[b] as number))
      .map(([, item]) => item);
  if (!Array.isArray(data)) return data as Answers[string];
  return data.reduce((ticked, choice) => withTicked(question, ticked, choice), []);
}

function asRemembered(question: Question, answer: Answers[string]): string | string[] {
  const { labels } = question;
  return labels && Array.isArray(answer)
    ? answer.map((item) => labels[item] ?? item)
    : answerInWords(question, answer);
}

/** The model's answers to a page that the person has just read. Whatever it fails to answer is missing. */
export async function playedAnswers(
  mind: Mind,
  { title }: PageScreen,
  questions: Question[],
): Promise<Answers> {
  if (questions.length === 0) return {};
  const user = `Answer the questions of the page ${JSON.stringify(title)}, each under its name. Keep typed answers short, and in the page's language.\n${questions.map((each) => JSON.stringify(described(each))).join("\n")}`;
  const narrowed = z.object(
    Object.fromEntries(
      questions.map((each) => [
        each.name,
        each.showIf || !each.required ? schemaOf(each).nullable() : schemaOf(each),
      ]),
    ),
  );
  const said = await mind.ask(
    (budgetChars) => ({ system: mind.system(0.9 * (budgetChars - user.length)), user }),
    300 + 150 * questions.length,
    z.record(z.string(), z.unknown()),
    narrowed,
  );
  const answers: Answers = {};
  for (const question of questions) {
    const answer = answerFrom(question, said?.[question.name]);
    if (answer !== undefined) answers[question.name] = answer;
  }
  const given = shownQuestions(questions, answers).flatMap((question) => {
    const answer = answers[question.name];
    return answer === undefined
      ? []
      : { question: question.title, youAnswered: asRemembered(question, answer) };
  });
  if (given.length > 0) mind.remember({ page: title, yourAnswers: given });
  return answers;
}
