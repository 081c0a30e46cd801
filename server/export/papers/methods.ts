import { byKey } from "@/core/basics/collections";
import { capitalised } from "@/core/basics/text";
import {
  type Estimate,
  effectText,
  estimateText,
  excludesZero,
  exclusionReasons,
  type Findings,
  figureText,
  intervalText,
  primaryBySample,
  samples,
  stagesShown,
} from "@/core/contract/results";
import { version } from "@/package.json";
import type { StudyScope } from "@/server/analysis/scope";
import { bullets, cell, markdownTable } from "@/server/export/markdown";
import type { ModelRecord } from "@/server/export/model-record";
import {
  analysisFacts,
  conditionFacts,
  type Described,
  designFacts,
  measureFacts,
  sampleFacts,
} from "./design-facts";

const day = (ms: number): string => new Date(ms).toISOString().slice(0, 10);
const alphaText = (alpha: number | undefined): string =>
  alpha === undefined ? "cannot be worked out" : `is ${figureText(alpha, { digits: 2 })}`;

function peopleFacts({ participants }: StudyScope, findings: Findings, { own }: Described): string {
  const [{ flow }, stages] = [findings, stagesShown(findings)];
  const [first, last] = [participants[0], participants.at(-1)];
  const endings = [...byKey(participants, ({ status }) => status)].map(
    ([status, some]) => `${some.length} ${status}`,
  );
  const rows = flow.conditions.map((condition) => [
    own(condition.name),
    ...stages.map((stage) => `${condition[stage].groups} (${condition[stage].people})`),
  ]);
  const when = first && last ? `, from ${day(first.arrivedAt)} to ${day(last.arrivedAt)}` : "";
  return `People who arrived: ${flow.arrived}${when}. How it ended for them: ${endings.join(", ") || "nobody came"}.

Groups, with their people in brackets${stages.includes("kept") ? ". Kept is what the exclusions leave" : ""}:

${markdownTable(["Condition", ...stages.map(capitalised)], rows)}`;
}

function modelFacts(
  { study }: StudyScope,
  { treatments, own }: Described,
  record: ModelRecord,
): string {
  const used = [...treatments].flatMap(([name, { model, writer, temperature }]) => {
    const asked = (model ?? writer)?.name;
    const reported = record.versionsOf(study.treatments[name] as string).join(", ");
    const answered = reported
      ? `Its server reported the model as ${reported}`
      : "No version was recorded";
    return asked
      ? `“${own(name)}” asked for ${asked}, at ${temperature === undefined ? "the server's own temperature" : `temperature ${temperature}`}. ${answered}.`
      : [];
  });
  if (used.length === 0) return "No condition used a language model.";
  return bullets([
    ...used,
    `Turns in which the model failed: ${record.failedTurns}.`,
    "`facilitators.json` has each facilitator's settings, and every instruction that its model was sent.",
    record.unrecorded > 0 &&
      `Discussions that were run by a release which recorded neither instructions nor versions: ${record.unrecorded}.`,
  ]);
}

function resultFacts(findings: Findings, { analysisPlan: { primary }, own }: Described): string {
  const estimates = primaryBySample(findings).flatMap(([, rows]) => rows);
  const nameOf = ({ condition, against }: Estimate): string =>
    own(against ? `${condition} − ${against}` : condition);
  const rows = primary
    ? estimates.map((row) => [
        samples[row.sample],
        nameOf(row),
        row.n,
        estimateText(row, primary) ?? "",
        intervalText(row, primary) ?? row.missing ?? "",
        effectText(row, primary) ?? "",
      ])
    : [];
  const clear = estimates.filter((row) => row.primary && row.against && excludesZero(row));
  return [
    cell(own([findings.headline, findings.afterExclusions ?? ""].join(" ").trim())),
    markdownTable(["Sample", "Condition", "Groups", "Estimate", "95% interval", "Effect"], rows),
    bullets([
      ...(findings.contrasts.length > 1 ? clear : []).map(
        (row) =>
          `${nameOf(row)} ${row.holdsAmongAll ? "survives" : "does not survive"} Bonferroni's correction.`,
      ),
      ...findings.cautions.map(own),
      ...findings.scales.map(
        ({ name, items, n, alpha }) =>
          `Cronbach's alpha for the scale ${name} ${alphaText(alpha)} (${items} items, ${n} full sets of answers).`,
      ),
      ...findings.raters.map(
        ({ label, raters, posts, agreement, alpha }) =>
          `${raters} researchers labelled the ${label} of ${posts} shared posts. They agree in ${Math.round(100 * agreement)}% of pairs, and Krippendorff's alpha ${alphaText(alpha)}.`,
      ),
    ]),
  ].join("\n\n");
}

function changeFacts(
  { amendments }: StudyScope,
  { exclusions }: Findings,
  { own }: Described,
): string {
  const planned = byKey(
    exclusions.filter(({ number }) => !number),
    ({ rule }) => rule,
  );
  const lines = bullets([
    ...[...planned].map(
      ([rule, { length }]) => `By the plan. ${exclusionReasons[rule]}: ${length}.`,
    ),
    ...exclusions
      .filter(({ number }) => number)
      .map(
        ({ who, at = 0, liftedAt, reason }) =>
          `${who} was excluded on ${day(at)}, after launch${liftedAt ? `, until ${day(liftedAt)}` : ""}: ${own(reason)}`,
      ),
    ...amendments.map(
      ({ field, at, reason }) => `${field} was amended on ${day(Number(at))}: ${own(reason)}`,
    ),
  ]);
  return lines || "Nobody was excluded, and the design was not amended.";
}

/** The facts of a paper's methods section. */
export function methods(
  scope: StudyScope,
  study: Described,
  findings: Findings,
  record: ModelRecord,
): string {
  const releases = [...new Set(scope.rooms.map((room) => room.version))].join(" and ") || version;
  return `# Methods: ${cell(study.own(scope.title))}
${scope.simulated ? "\n**This data is simulated, and is not evidence about people.**\n" : ""}
Milliner wrote this from the study's records on ${day(Number(scope.cutOff))}. The study ran on Milliner ${releases}, and its design was frozen with the hash \`${scope.amendments[0]?.hashBefore ?? scope.study.designHash}\`. Add your ethics approval, your preregistration and what people were paid.

## Participants

${peopleFacts(scope, findings, study)}

## Sample size

${sampleFacts(study)}

## Design and procedure

${designFacts(study)}

## Conditions

${conditionFacts(study)}

## Models

${modelFacts(scope, study, record)}

## Measures

${measureFacts(study, findings.outcomes)}

## Analysis

${analysisFacts(study)}

## Exclusions and amendments

${changeFacts(scope, findings, study)}

## Primary result${findings.interim ? " (interim)" : ""}

${resultFacts(findings, study).trim()}
`;
}
