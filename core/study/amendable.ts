import { type Path, pathText } from "@/core/basics/paths";
import type { Design } from "./design";
import { pageSections } from "./plan";

/** A field that can still be changed after launch, with its value as text. */
export interface Amendable {
  path: Path;
  /** The name under which its amendments are asked for and kept. */
  field: string;
  value: string;
  isNumber: boolean;
}

type Field = [path: Path, value: string | number | undefined];

const briefsOf = (owner: Path, briefs: string[]): Field[] =>
  briefs.map((brief, seat) => [[...owner, "briefs", seat], brief]);

function topicWording(at: Path, topic: Design["topics"][number] | undefined): Field[] {
  if (typeof topic !== "object") return [[at, topic]];
  return [
    [[...at, "question"], topic.question],
    [[...at, "material"], topic.material],
    ...briefsOf(at, topic.briefs),
  ];
}

/** Words that people only read. Choices are stored in answers, and prompts are the treatment, so neither is here. */
function wordingOf(design: Design): Field[] {
  return [
    ...(["title", "summary", "consent", "debrief"] as const).map(
      (name): Field => [[name], design[name]],
    ),
    ...design.topics.flatMap((topic, index) => topicWording(["topics", index], topic)),
    ...design.conditions.flatMap(({ topic, briefs }, index) => [
      ...topicWording(["conditions", index, "topic"], topic),
      ...briefsOf(["conditions", index], briefs),
    ]),
    ...pageSections.flatMap((section) =>
      design[section].flatMap(({ title, text, questions }, page): Field[] => [
        [[section, page, "title"], title],
        [[section, page, "text"], text],
        ...questions.map(
          (question, index): Field => [
            [section, page, "questions", index, "title"],
            question.title,
          ],
        ),
      ]),
    ),
  ];
}

export function amendableIn(design: Design): Amendable[] {
  const amendable = ([path, value = ""]: Field, isNumber: boolean): Amendable => ({
    path,
    field: pathText(path),
    value: String(value),
    isNumber,
  });
  return [
    ...(["places", "spendingCap"] as const).map((name) =>
      amendable([["recruit", name], design.recruit[name]], true),
    ),
    ...wordingOf(design).flatMap((field) => (field[1] ? amendable(field, false) : [])),
  ];
}

export function withAmended(design: Design, path: Path, value: unknown): unknown {
  const copy = structuredClone(design);
  type Holder = Record<string | number, unknown>;
  const holder = path.slice(0, -1).reduce((within: Holder, key) => within[key] as Holder, copy);
  holder[path.at(-1) as string] = value;
  return copy;
}
