import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { dollars } from "@/core/contract/spending";
import type { Design } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import type { Treatment } from "@/server/facilitation/treatment";
import type { Endpoints, PinnedRef } from "@/server/models/endpoints";
import { spentUsd } from "@/server/models/spending";
import { systemClock } from "@/server/platform/clock";
import type { Database } from "@/server/platform/database/database";
import { asStudyModel, firstGeneralModel } from "@/server/studies/design/general-model";
import { failedTests } from "@/server/studies/design/model-checks";
import { notReady } from "@/server/studies/design/preflight";
import { rehearsalDesign } from "@/server/studies/design/rehearsal-design";
import type { Studies } from "@/server/studies/design/studies";
import { lostModel, lostProgram, modelsOf, uncappable } from "@/server/studies/design/study-models";
import { treatmentsOf } from "@/server/studies/design/treatments";
import type { Study } from "@/server/studies/study";

export interface RehearsalOptions {
  participants: number;
  seed: number;
  dropout: number;
  /** People follow a script even if there is a model to play them. */
  scripted?: boolean;
}

export interface RehearsalParts {
  database: Database;
  library: Library;
  endpoints: Endpoints;
  studies: Studies;
}

type Source = Pick<Study, "design" | "pins" | "generalModel">;

/** What a rehearsal's conditions would call, the model that could play its people, and why it cannot start, if it cannot. */
async function outlook(endpoints: Endpoints, study: Source, treatments: Map<string, Treatment>) {
  const models = await modelsOf(endpoints, study, treatments);
  const obstacle =
    lostModel(models) ??
    (await lostProgram(endpoints, study, treatments)) ??
    (study.design.recruit.spendingCap === undefined ? undefined : uncappable(models));
  const player = study.generalModel ?? (await firstGeneralModel(endpoints, models));
  return { models, obstacle, player };
}

async function unfitPlayer(
  endpoints: Endpoints,
  { design, generalModel }: Source,
  player: PinnedRef,
): Promise<string | undefined> {
  const model = await asStudyModel(endpoints, player);
  const unfit = model.connection
    ? design.recruit.spendingCap !== undefined && uncappable([model])
    : `${player.name}, which plays the people, has been removed, or moved to another server.`;
  if (!unfit) return undefined;
  return generalModel ? `${unfit} Choose the study's general model again, under Overview.` : unfit;
}

/**
 * Makes the simulated study. Given the study whose design it is, it belongs to that study and, if that
 * has been launched, runs what launch froze.
 */
export async function prepareRehearsal(
  { studies, library, endpoints }: RehearsalParts,
  design: Design,
  options: RehearsalOptions,
  of?: Study,
): Promise<Outcome<Study>> {
  const treatments = await (of ? studies.treatmentsOf(of) : treatmentsOf(library, design));
  if (!treatments.ok) return treatments;
  const source = { design, pins: of?.pins ?? null, generalModel: of?.generalModel ?? null };
  const { obstacle, player } = await outlook(endpoints, source, treatments.value);
  const problem =
    obstacle ?? (player && !options.scripted && (await unfitPlayer(endpoints, source, player)));
  if (problem) return fail(problem, "needs-model");

  // A model that fails shows in the rehearsal's notes. A temperature that it ignores would show nowhere.
  const tempered = design.conditions.filter(({ temperature }) => temperature !== undefined);
  const parts = { endpoints, clock: systemClock };
  const failed = await failedTests(parts, { ...source, id: of?.id }, treatments.value, tempered);
  const ignored = failed.filter(({ path }) => path.at(-1) === "temperature");
  if (ignored.length > 0) return notReady({ design }, ignored);

  const rehearsal = {
    ...source,
    design: rehearsalDesign(design, options.participants, options.seed),
    rehearsalOf: of ? (of.rehearsalOf ?? of.id) : null,
  };
  return succeed(await studies.forRehearsal(rehearsal, treatments.value));
}

/** For whoever is about to rehearse a study: what it would call, what holds its cost, and which model can play its people. */
export async function rehearsalPromise(
  { studies, endpoints, database }: RehearsalParts,
  study: Study,
): Promise<{ promise: string; player?: string }> {
  const treatments = await studies.treatmentsOf(study);
  if (!treatments.ok)
    return { promise: "It cannot start until its design is mended, under Design." };
  const { models, obstacle, player: ref } = await outlook(endpoints, study, treatments.value);
  if (obstacle) return { promise: `It cannot start. ${obstacle}` };
  const names = models.map(
    ({ ref, connection, priced }) =>
      `${ref.name} on "${connection?.name}"${priced ? "" : " (which has no prices, so is not counted)"}`,
  );
  const calls =
    names.length > 0
      ? `It calls ${new Intl.ListFormat("en").format(new Set(names))}.`
      : "No condition calls a connected model.";
  const capUsd = study.design.recruit.spendingCap;
  const cap =
    capUsd === undefined
      ? "There is no spending cap."
      : `The study and its rehearsals share the spending cap of ${dollars(capUsd)}, and have spent ${dollars(await spentUsd(database.db, study.id))}.`;
  const connection = ref && (await asStudyModel(endpoints, ref)).connection;
  return {
    promise: `${calls} ${cap}`,
    player: connection && `${ref.name} on "${connection.name}"`,
  };
}
