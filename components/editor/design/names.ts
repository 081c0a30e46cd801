import { pathTo } from "@/core/basics/paths";
import { isWithin } from "@/core/contract/form-paths";
import type { Design } from "@/core/study/design";
import type { Page } from "@/core/study/pages";

export const sections = ["beforeLobby", "beforeEachRound", "afterEachRound", "atEnd"] as const;

export const isInRound = (path: string): boolean => /^(before|after)EachRound/.test(path);

export function pagesIn(design: Design): { path: string; page: Page }[] {
  return sections.flatMap((section) =>
    design[section].map((page, index) => ({ path: pathTo(section, index), page })),
  );
}

/** The columns of a lab's roster that groups are formed on. */
function rosterColumns({ lobby, recruit, beforeLobby }: Design): string[] {
  if (recruit.source !== "lab") return [];
  const asked = beforeLobby.flatMap(({ questions }) => questions.map(({ name }) => name));
  const seated = (lobby.seats ?? []).map(({ question }) => question);
  return [...lobby.mix, ...lobby.match, ...seated].filter((name) => !asked.includes(name));
}

/** The names in the dataset that are taken, apart from by the question or group step at `except`. */
export function namesIn(design: Design, except?: string, pages = pagesIn(design)): Set<string> {
  const names = new Set(["ballot_decided", "ballot_choice", ...rosterColumns(design)]);
  for (const { path, page } of pages) {
    const here = except !== undefined && isWithin(except, path);
    if (page.groupStep && except !== pathTo(path, "groupStep")) names.add(page.groupStep.name);
    for (const [index, { name }] of page.questions.entries())
      if (!here || except !== pathTo(pathTo(path, "questions"), index)) names.add(name);
  }
  return names;
}

/** The names that something cannot take. Pages that no round has together may share one. */
export function rivalNames(design: Design, path: string): Set<string> {
  const pages = pagesIn(design);
  const own = pages.find((each) => isWithin(path, each.path))?.page.onlyIn ?? [];
  const apart = ({ path: other, page: { onlyIn } }: (typeof pages)[number]): boolean =>
    [path, other].every(isInRound) &&
    own.length > 0 &&
    onlyIn.length > 0 &&
    !onlyIn.some((name) => own.includes(name));
  return namesIn(
    design,
    path,
    pages.filter((each) => !apart(each)),
  );
}

const slightWords = new Set(
  "a an and are did do does for in is it of on or that the this to was were would you your".split(
    " ",
  ),
);

/** The first telling words of a title, as a name in the dataset. */
export function nameFor(title = ""): string {
  const words = title
    .replace(/\{\{.*?\}\}/g, " ")
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .toLowerCase()
    .match(/[a-z][a-z0-9]*/g);
  const telling = words?.filter((word) => !slightWords.has(word)) ?? [];
  return telling.slice(0, 3).join("_").slice(0, 30) || "question";
}

/** The name itself if it is free, and otherwise with the first number that is. */
export function unused(name: string, taken: Set<string>, joint = "_"): string {
  const stem = name.replace(new RegExp(`${joint}\\d+$`), "").slice(0, joint === "_" ? 35 : 55);
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${stem}${joint}${number}`;
  return free;
}
