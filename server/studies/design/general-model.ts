import { isPriced } from "@/server/models/endpoint";
import type { EndpointSummary, Endpoints, PinnedRef } from "@/server/models/endpoints";
import { pinOf, sameServer } from "@/server/models/pin";
import type { Db } from "@/server/platform/database/database";
import { Prisma } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { fingerprint } from "@/server/platform/tokens";
import type { Study } from "@/server/studies/study";
import type { StudyModel } from "./study-models";

// A study's general model does what belongs to no condition: it codes, writes for the report,
// suggests masks and plays a rehearsal's people.

const pinned = (connection: EndpointSummary): PinnedRef => ({
  endpoint: connection.id,
  name: connection.model,
  pin: pinOf(connection),
});

/**
 * What launching would pin. It is one of the conditions' models if they have any, so that people's
 * words go to no further server, and the default model where there is a choice.
 */
export async function firstGeneralModel(
  endpoints: Endpoints,
  models: StudyModel[],
): Promise<PinnedRef | undefined> {
  const [usual] = await endpoints.list();
  const known = models.filter(({ pin }) => pin);
  const own = known.find(({ ref }) => ref.endpoint === usual?.id) ?? known[0];
  return own?.pin ? { ...own.ref, pin: own.pin } : usual && pinned(usual);
}

/** Without a study, or in one that was launched while no model was connected, it is today's default. */
export async function generalModelOf(
  endpoints: Endpoints,
  study?: Pick<Study, "generalModel">,
): Promise<PinnedRef | undefined> {
  return study?.generalModel ?? firstGeneralModel(endpoints, []);
}

/** As `generalModelOf`, for someone who is about to call it. A launched study that had none keeps this one. */
export async function generalModelToCall(
  { db, endpoints }: { db: Db; endpoints: Endpoints },
  study?: Study,
): Promise<PinnedRef | undefined> {
  const model = await generalModelOf(endpoints, study);
  if (model && study && !study.generalModel && study.status !== "draft") {
    const where = { id: study.id, generalModel: { equals: Prisma.DbNull } };
    await db.study.updateMany({ where, data: { generalModel: json(model) } });
  }
  return model;
}

/** Pins a connection as it is today, in place of the study's general model. The value is absent if there is no such connection. */
export async function changeGeneralModel(
  { db, endpoints }: { db: Db; endpoints: Endpoints },
  studyId: string,
  endpoint: string,
): Promise<EndpointSummary | undefined> {
  const connection = (await endpoints.list()).find(({ id }) => id === endpoint);
  const data = connection && { generalModel: json(pinned(connection)) };
  if (data) await db.study.updateMany({ where: { id: studyId }, data });
  return connection;
}

/** A general model in the form in which conditions' models are checked. */
export async function asStudyModel(
  endpoints: Endpoints,
  { pin, ...ref }: PinnedRef,
): Promise<Omit<StudyModel, "condition">> {
  const today = (await endpoints.list()).find(({ id }) => id === ref.endpoint);
  const connection = today && sameServer(today, pin) ? today : undefined;
  return { ref, pin, priced: isPriced(pin), connection };
}

/** What an editor sees of it, and can change it to. It is absent while there is nothing to say. */
export async function generalModelChoice(endpoints: Endpoints, study: Study) {
  const ref = await generalModelOf(endpoints, study);
  if (!ref) return undefined;
  const { connection } = await asStudyModel(endpoints, ref);
  const choices = (await endpoints.list())
    .filter((each) => fingerprint(pinned(each)) !== fingerprint(ref))
    .map(({ id, name, model }) => ({ id, name, model }));
  return { model: ref.name, connection: connection?.name, choices };
}
