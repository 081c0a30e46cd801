import { type Failure, type Problem, problemAt, problemsIn } from "@/core/basics/outcome";
import type { Path } from "@/core/basics/paths";
import { onlyShown } from "@/core/contract/form-fields";
import { inForm, refuseInForm } from "@/core/contract/form-problems";
import { textNotes } from "@/core/study/design-texts";
import { sizeRange } from "@/core/study/group-size";
import { keyNotes } from "@/core/study/key-checks";
import { opensAt } from "@/core/study/lifecycle/time";
import { traitNames } from "@/core/study/matching";
import { checkProblems, slotsRunOut } from "@/core/study/prolific";
import type { Library } from "@/server/facilitation/library";
import type { Pictures } from "@/server/files/pictures";
import { columnKey } from "@/server/files/spreadsheet";
import type { Endpoints } from "@/server/models/endpoints";
import type { Clock } from "@/server/platform/clock";
import type { Config } from "@/server/platform/config";
import type { Db } from "@/server/platform/database/database";
import { timeLimitMinutes } from "@/server/studies/pay/prolific-draft";
import { designForm } from "@/server/studies/read-design";
import type { Study } from "@/server/studies/study";
import { impossibleIn, pictureProblems } from "./impossible";
import { checkModels } from "./model-checks";
import { taskNotes, taskProblems } from "./task-checks";
import { treatmentsOf } from "./treatments";

export interface Preflight {
  /** Each would waste participants' time or the study's money, so each blocks the launch. */
  problems: Problem[];
  notes: string[];
}

export function notReady({ design }: Pick<Study, "design">, problems: Problem[]): Failure {
  return refuseInForm(designForm, design, problems, "not-ready");
}

const prolificMinimumPerHour = 6;

function prolificNotes(study: Study, now: number): string[] {
  const { recruit } = study.design;
  const screens = study.plan.steps.some(
    (step) =>
      step.kind === "page" && step.page.questions.some(({ screenOut }) => screenOut.length > 0),
  );
  return [
    recruit.waitPayPerHour < prolificMinimumPerHour &&
      "Waiting is paid below Prolific's minimum of £6 or $8 an hour.",
    screens && `If you pay a fixed reward for screen-outs, ${slotsRunOut}`,
    opensAt(study.design) > now &&
      `Prolific's time limit must cover the wait for the scheduled start. For someone who arrives now, that takes ${timeLimitMinutes(study, now).toLocaleString("en")} minutes.`,
  ].flatMap((note) => note || []);
}

/** Why people who are paid cannot be sent to this server as it was started, if they cannot. */
export function unfitPublicUrl(config: Config, { recruit }: Study["design"]): string | undefined {
  const paid = recruit.source === "prolific" || recruit.source === "sona" || recruit.currency;
  const remedy = "Give the server a lasting address, in PUBLIC_URL.";
  if (config.tunnel && paid)
    return `This study pays its people, and a tunnel's address dies when Milliner restarts, which would cut them off from their place and their pay. ${remedy}`;
  if (config.lan && !config.PUBLIC_URL && recruit.source === "prolific")
    return `People from Prolific cannot open an address on your own network. ${remedy}`;
  return undefined;
}

interface Parts {
  config: Config;
  db: Db;
  library: Library;
  endpoints: Endpoints;
  pictures: Pictures;
  clock: Clock;
}

function traitPath({ mix, match, seats }: Study["design"]["lobby"], name: string): Path {
  if (mix.includes(name)) return ["lobby", "mix"];
  if (match.includes(name)) return ["lobby", "match"];
  return ["lobby", "seats", seats.findIndex(({ question }) => question === name), "question"];
}

async function recruitmentProblems(db: Db, { id, design }: Study): Promise<Problem[]> {
  const { source, codes, creditUrl, places } = design.recruit;
  const { min } = sizeRange(design.groupSize);
  const problems: Problem[] = [];
  const add = (field: string[], message: string): void =>
    void problems.push(problemAt(["recruit", ...field], message));
  if (places < min) add(["places"], "There are fewer places than one group needs.");
  if (source === "sona" && !creditUrl) add(["creditUrl"], "It is missing.");
  if (source === "prolific") {
    for (const name of ["completed", "noConsent", "screenedOut", "noGroup"] as const)
      if (!codes[name]) add(["codes", name], "This completion code is missing.");
    const given = Object.values(codes).filter(Boolean);
    if (new Set(given).size < given.length)
      add(["codes"], "Each outcome needs its own completion code.");
    problems.push(...checkProblems(design));
  }
  if (source === "lab") {
    const seats = await db.identity.findMany({
      where: { studyId: id },
      select: { attributes: true },
    });
    if (seats.length < min)
      add(["source"], "There are too few lab seats for a group. Add some under Overview.");
    const asked = design.beforeLobby.flatMap(({ questions }) => questions.map(({ name }) => name));
    for (const name of traitNames(design.lobby)) {
      const listed = seats.some(({ attributes }) =>
        Object.hasOwn(attributes as object, columnKey(name)),
      );
      if (!asked.includes(name) && !listed)
        problems.push(
          problemAt(
            traitPath(design.lobby, name),
            `"${name}" is neither a question nor a roster column.`,
          ),
        );
    }
  }
  return problems;
}

export async function preflight(
  study: Study,
  { config, db, library, endpoints, pictures, clock }: Parts,
): Promise<Preflight> {
  const { design } = study;
  const report: Preflight = {
    problems: await recruitmentProblems(db, study),
    notes: [],
  };
  const unfit = unfitPublicUrl(config, design);
  if (unfit) report.problems.push(problemAt(["recruit", "source"], unfit));
  else if (config.tunnel)
    report.notes.push("The link is a tunnel's, and stops working when Milliner restarts.");
  const { source } = design.recruit;
  if (source === "prolific") report.notes.push(...prolificNotes(study, clock.now()));
  const cards = source === "lab" ? await db.identity.count({ where: { studyId: study.id } }) : 0;
  if (cards > design.recruit.places)
    report.notes.push(
      `There are ${cards} seats but only ${design.recruit.places} places, so some people with a card may be turned away.`,
    );
  const treatments = await treatmentsOf(library, design);
  const faults = [
    ...onlyShown(designForm, design).dropped.map((path) =>
      problemAt(path, "It is set, but does not apply. Save the design to drop it."),
    ),
    ...(treatments.ok ? impossibleIn(design, treatments.value) : problemsIn(treatments)),
  ];
  report.problems.push(...faults, ...(await pictureProblems(pictures, design)));
  if (!treatments.ok) return report;
  report.problems.push(...taskProblems(design, treatments.value));
  report.notes.push(
    ...[...textNotes(design), ...keyNotes(design)].map(
      (note) => inForm(designForm, design, note).sentence,
    ),
    ...taskNotes(design, treatments.value),
  );
  const models = await checkModels({ endpoints, clock }, study, treatments.value);
  return {
    problems: [...report.problems, ...models.problems],
    notes: [...report.notes, ...models.notes],
  };
}
