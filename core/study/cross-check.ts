import type { Page } from "./pages";

interface Parts
  extends Record<"beforeLobby" | "beforeEachRound" | "afterEachRound" | "atEnd", Page[]> {
  groupSize: number;
  topics: string[];
  conditions: { name: string; topic?: string; briefs: string[] }[];
  lobby: Record<"mix" | "match", string[]>;
  recruit: { source: string };
}

const sections = ["beforeLobby", "beforeEachRound", "afterEachRound", "atEnd"] as const;

/** What is wrong between the parts of a design, each line naming its field. */
export function crossCheck(design: Parts): string[] {
  const problems = new Set<string>();
  const names = design.conditions.map(({ name }) => name);
  for (const [index, { name, topic, briefs }] of design.conditions.entries()) {
    const at = `conditions › item ${index + 1}`;
    if (names.indexOf(name) < index)
      problems.add(`${at} › name: Another condition is named "${name}"`);
    if (!topic && design.topics.length === 0)
      problems.add(`${at} › topic: Give it one, or list topics for the study`);
    if (briefs.length > 0 && briefs.length !== design.groupSize) {
      problems.add(
        `${at} › briefs: Give one for each of the ${design.groupSize} people in a group`,
      );
    }

    const asked = new Set(["ballot_decided", "ballot_choice"]);
    for (const section of sections) {
      for (const [number, { onlyIn, questions }] of design[section].entries()) {
        const where = `${section} › item ${number + 1}`;
        const unknown = onlyIn.find((each) => !names.includes(each));
        if (unknown) problems.add(`${where} › onlyIn: No condition is named "${unknown}"`);
        if (onlyIn.length > 0 && section === "beforeLobby")
          problems.add(`${where} › onlyIn: Nobody has a condition before the lobby`);
        if (onlyIn.length > 0 && !onlyIn.includes(name) && section !== "atEnd") continue;
        for (const question of questions) {
          if (asked.has(question.name))
            problems.add(`${where} › questions: The name ${question.name} is used twice`);
          asked.add(question.name);
        }
      }
    }
  }

  const early = design.beforeLobby.flatMap(({ questions }) => questions.map(({ name }) => name));
  for (const rule of ["mix", "match"] as const) {
    const unknown = design.lobby[rule].find((name) => !early.includes(name));
    // In a lab it may be a roster's column, which preflight checks.
    if (unknown && design.recruit.source !== "lab")
      problems.add(`lobby › ${rule}: No question before the lobby is named ${unknown}`);
  }
  return [...problems];
}
