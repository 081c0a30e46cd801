import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Findings } from "@/core/contract/results";
import type { StudyAnalysis } from "@/server/analysis/study-analysis";
import type { Treatment } from "@/server/facilitation/treatment";
import { packageRoot } from "@/server/platform/package-root";
import type { ModelRecord } from "./model-record";
import { methods } from "./papers/methods";
import type { Publish } from "./table";

/** The files, by name, that go with a study's estimates. The script is the same for every study. */
export async function analysisFiles(
  { scope, set }: StudyAnalysis,
  findings: Findings,
  record: ModelRecord,
  publish: Publish,
): Promise<Record<string, string>> {
  const { design, plan, treatments } = scope.study;
  const frozen = design.conditions.map(({ name }): [string, Treatment] => [
    name,
    scope.treatments.get(treatments[name] as string) as Treatment,
  ]);
  const described = {
    design,
    plan,
    treatments: new Map(frozen),
    analysisPlan: set.plan,
    own: (text: string): string => publish(text, "design"),
  };
  return {
    "methods.md": methods(scope, described, findings, record),
    "analysis.R": await readFile(join(packageRoot, "templates", "analysis.R"), "utf8"),
  };
}
