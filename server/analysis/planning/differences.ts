import { capitalised, clockTime } from "@/core/basics/text";
import type { Setup } from "@/core/room/events";
import { withoutQuotes } from "@/core/study/analysis/outcomes";
import { tasksIn } from "@/core/study/cells";
import type { Condition, Design } from "@/core/study/design";
import { sizeRange } from "@/core/study/group-size";
import { pageSections } from "@/core/study/plan";
import type { Task } from "@/core/study/task";
import {
  engineOf,
  fixedPostsOf,
  presetOf,
  setupFor,
  type Treatment,
} from "@/server/facilitation/treatment";
import { fingerprint } from "@/server/platform/tokens";

/** One way in which the conditions are not alike. */
interface Difference {
  what: string;
  /** In the order of the design's conditions. */
  values: string[];
}

interface Arm {
  condition: Condition;
  treatment: Treatment;
  tasks: Task[];
  /** The room of each task. Most aspects are the same in all, and read the first. */
  setups: Setup[];
  setup: Setup;
}

/** `same` tells whether two arms are alike, where their words are too short to. */
type Aspect = [what: string, describe: (arm: Arm) => string, same?: (arm: Arm) => unknown];

const yesNo = (yes: unknown): string => (yes ? "Yes" : "No");
const listed = (items: string[]): string => [...new Set(items)].join("; ") || "None";
const timeAt = ({ durationSec }: Setup, percent: number): string =>
  clockTime(durationSec * 10 * percent);

const engines = {
  model: "A language model",
  rules: "The rule engine",
  script: "A script",
  silent: "Nothing, for want of a model",
};

const rules = { unanimity: "Everyone agrees", majority: "A majority", "top-n": "The top" };

export const ruleInWords = ({
  board,
  rule,
  topN,
}: Pick<Setup, "board" | "rule" | "topN">): string =>
  board ? `${rules[rule]}${rule === "top-n" ? ` ${topN}` : ""}` : "None";

const adjusters = {
  nobody: "Nobody",
  host: "The researcher",
  vote: "A majority",
  anyone: "Anyone",
};

function writer({ treatment, setup }: Arm): string {
  if (setup.agents.length === 0) return "Nobody";
  if (treatment.preset === "human") return "A researcher";
  const { model, temperature } = treatment;
  if (!model) return engines[engineOf(treatment)];
  return `${model.name}${temperature === undefined ? "" : `, at temperature ${temperature}`}`;
}

const inDiscussion: Aspect[] = [
  ["Length", ({ condition }) => `${condition.minutes} minutes`],
  [
    "Facilitator",
    ({ treatment: { name, preset }, condition }) =>
      `${name === preset ? presetOf({ preset }).title : name}${condition.settings ? ", with its own settings" : ""}`,
    ({ treatment }) => [treatment.preset, treatment.settings],
  ],
  ["Names that it posts under", ({ setup }) => listed(setup.agents.map(({ name }) => name))],
  ["What writes its posts", writer, (arm) => [writer(arm), arm.treatment.model?.endpoint]],
  [
    "Fixed messages",
    ({ treatment, setups }) =>
      listed(
        setups
          .flatMap((setup) => fixedPostsOf(treatment, setup))
          .map(({ atMs, text }) => `${clockTime(atMs)} “${text}”`),
      ),
  ],
  [
    "Posts that its script calls for later",
    ({ treatment, setup }) => capitalised(presetOf(treatment).kind.script?.later(setup) ?? "none"),
  ],
  [
    "Phase labels",
    ({ setup }) =>
      setup.phasesHidden
        ? "Hidden"
        : `Shown: choosing begins at ${timeAt(setup, setup.convergeAtPercent)}, and the final call comes at ${timeAt(setup, setup.finalCallAtPercent)}`,
  ],
  ["Board of options", ({ setup }) => yesNo(setup.board)],
  ["Decision rule", ({ setup }) => ruleInWords(setup)],
  ["May finish early", ({ setup }) => yesNo(setup.earlyFinish)],
  ["Who may adjust the AI", ({ setup }) => adjusters[setup.controlAccess]],
  [
    "The facilitator can quote the material",
    ({ condition, treatment, tasks }) =>
      yesNo(treatment.model && condition.readsMaterial && tasks.some(({ material }) => material)),
  ],
];

const ofTasks = (what: string, field: keyof Task, describe: (task: Task) => string): Aspect => [
  what,
  ({ tasks }) => listed(tasks.map(describe)),
  ({ tasks }) => tasks.map((task) => task[field]),
];

const lengthOf = (text: string): string => (text ? `${text.length} characters` : "None");

const inRound: Aspect[] = [
  ["Holds a discussion", ({ condition }) => yesNo(!condition.skipDiscussion)],
  ofTasks("Question", "question", ({ question }) => question),
  ofTasks("Shared material", "material", ({ material }) => lengthOf(material)),
  ofTasks("Private briefs", "briefs", ({ briefs }) => lengthOf(briefs.join(""))),
  ofTasks("Fixed options", "options", ({ options }) => options.join(", ") || "None"),
  ofTasks("Form of the answer", "answer", ({ answer }) => answer),
  ofTasks("Group bonus", "bonus", ({ bonus }) => String(bonus ?? "None")),
  ofTasks("The facilitator's brief", "facilitatorBrief", (it) => lengthOf(it.facilitatorBrief)),
  [
    "Model that writes in group steps",
    ({ treatment }) => treatment.writer?.name ?? "None",
    ({ treatment }) => treatment.writer,
  ],
];

function pagesOnlyIn(design: Design): Aspect[] {
  return pageSections
    .flatMap((section) => design[section])
    .filter(({ onlyIn }) => onlyIn.length > 0)
    .map(({ title, onlyIn }) => [
      `The page “${withoutQuotes(title)}”`,
      ({ condition }) => yesNo(onlyIn.includes(condition.name)),
    ]);
}

/** Everything that a participant could notice, and that is not the same in every condition. */
export function differencesIn(design: Design, treatments: Map<string, Treatment>): Difference[] {
  const arms = design.conditions.map((condition): Arm => {
    const treatment = treatments.get(condition.name) as Treatment;
    const tasks = tasksIn(design, condition);
    const group = { expected: sizeRange(design.groupSize).max, language: design.language };
    const setups = tasks.map((task) => setupFor(treatment, { ...condition, ...task, ...group }));
    return { condition, treatment, tasks, setups, setup: setups[0] as Setup };
  });
  const among = (compared: Arm[], aspects: Aspect[]): Difference[] =>
    aspects.flatMap(([what, describe, same = describe]) => {
      const versions = new Set(compared.map((arm) => fingerprint([same(arm)])));
      if (versions.size < 2) return [];
      const values = arms.map((arm) => (compared.includes(arm) ? describe(arm) : "No discussion"));
      // Texts can differ where their summaries do not.
      const alike = new Set(values).size === 1;
      const version = (arm: Arm): number => [...versions].indexOf(fingerprint([same(arm)])) + 1;
      return {
        what,
        values: alike ? arms.map((arm, at) => `${values[at]} (version ${version(arm)})`) : values,
      };
    });
  const talking = arms.filter(({ condition }) => !condition.skipDiscussion);
  return [...among(talking, inDiscussion), ...among(arms, [...inRound, ...pagesOnlyIn(design)])];
}
