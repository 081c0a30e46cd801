import type { Library } from "@/server/facilitation/library";
import type { Treatment } from "@/server/facilitation/treatment";
import type { Endpoints } from "@/server/models/endpoints";
import type { Db } from "@/server/platform/database/database";
import { Prisma } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { findStudies, type Study, studyOf } from "@/server/studies/study";
import { firstGeneralModel } from "./general-model";
import {
  launchedModelsOf,
  lostModel,
  lostProgram,
  modelsOf,
  pinsOf,
  programPinsOf,
  programsOf,
} from "./study-models";
import { frozenTreatments } from "./treatments";

interface Parts {
  db: Db;
  library: Library;
  endpoints: Endpoints;
}

export type Called = { endpoint: string } | { program: string };
export type Unpinned = Pick<Study, "design" | "pins" | "generalModel">;
export type Pinned = { pins: Prisma.InputJsonValue; generalModel?: Prisma.InputJsonValue };

/** The titles of the studies that are open, or still have people in them, and call this connection or program. */
export async function runningOn(parts: Parts, used: Called): Promise<string[]> {
  const running = await parts.db.study.findMany({
    where: {
      simulated: false,
      status: { not: "draft" },
      OR: [{ status: "open" }, { participants: { some: { status: "active" } } }],
    },
  });
  const titles = [];
  for (const study of running.map(studyOf)) {
    const calls =
      "program" in used
        ? programsOf(await frozenTreatments(parts.library, study)).includes(used.program)
        : (await launchedModelsOf(parts, study)).some(({ ref }) => ref.endpoint === used.endpoint);
    if (calls) titles.push(study.title);
  }
  return titles;
}

/** Pins the studies that a release without pins launched, to their connections as they are now. */
export async function pinEarlier(parts: Parts): Promise<void> {
  const { db } = parts;
  const where = { status: { not: "draft" }, simulated: false, pins: { equals: Prisma.DbNull } };
  for (const study of await findStudies(db, where)) {
    const data = await pinsFor(parts, study, await frozenTreatments(parts.library, study));
    await db.study.updateMany({ where: { ...where, id: study.id }, data });
  }
}

/** Why a launched study can no longer run as it was launched, if it cannot. */
export async function lostBy(parts: Parts, study: Study): Promise<string | undefined> {
  const { library, endpoints } = parts;
  const treatments = await frozenTreatments(library, study);
  const models = await modelsOf(endpoints, study, treatments);
  return lostModel(models) ?? lostProgram(endpoints, study, treatments);
}

/** What launching stores, or what a rehearsal takes over from its study. */
export async function pinsFor(
  parts: Parts,
  study: Unpinned,
  byCondition: Map<string, Treatment>,
): Promise<Pinned> {
  const { endpoints } = parts;
  const models = await modelsOf(endpoints, study, byCondition);
  const general = study.generalModel ?? (await firstGeneralModel(endpoints, models));
  return {
    pins: json({ ...pinsOf(models), ...(await programPinsOf(endpoints, study, byCondition)) }),
    generalModel: general && json(general),
  };
}
