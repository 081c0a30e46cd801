import type { Library } from "@/server/facilitation/library";
import type { Treatment } from "@/server/facilitation/treatment";
import { isPriced } from "@/server/models/endpoint";
import {
  type EndpointSummary,
  type Endpoints,
  isProgram,
  type ModelRef,
} from "@/server/models/endpoints";
import { type Pin, type Pins, pinOf, programKey, sameServer } from "@/server/models/pin";
import type { Study } from "@/server/studies/study";
import { connectedModels, frozenTreatments } from "./treatments";

/** The connected model that one condition calls. */
export interface StudyModel {
  condition: string;
  ref: ModelRef;
  /** As launch pinned it, or as launching now would. */
  pin?: Pin;
  priced: boolean;
  /** As it is today. Absent if it has been removed, or now leads to another server. */
  connection?: EndpointSummary;
}

export async function modelsOf(
  endpoints: Endpoints,
  { design, pins }: Pick<Study, "design" | "pins">,
  treatments: Map<string, Treatment>,
): Promise<StudyModel[]> {
  const connections = await endpoints.list();
  return design.conditions.flatMap(({ name, skipDiscussion }) => {
    const treatment = treatments.get(name) as Treatment;
    const ref = skipDiscussion ? treatment.writer : connectedModels(treatment)[0];
    if (!ref) return [];
    const today = connections.find(({ id }) => id === ref.endpoint);
    const pin = pins?.[ref.endpoint] ?? (today && pinOf(today));
    const connection = today && pin && sameServer(today, pin) ? today : undefined;
    return { condition: name, ref, pin, priced: Boolean(pin && isPriced(pin)), connection };
  });
}

export async function launchedModelsOf(
  { endpoints, library }: { endpoints: Endpoints; library: Library },
  study: Study,
): Promise<StudyModel[]> {
  return modelsOf(endpoints, study, await frozenTreatments(library, study));
}

export function pinsOf(models: StudyModel[]): Pins {
  return Object.fromEntries(models.flatMap(({ ref, pin }) => (pin ? [[ref.endpoint, pin]] : [])));
}

/** Gives a model that was launched with no prices those that it has been given since. */
export function withLatePrices<Model extends Omit<StudyModel, "condition">>(model: Model): Model {
  const { priced, connection, ref } = model;
  return !priced && connection?.model === ref.name
    ? { ...model, pin: pinOf(connection), priced: connection.priced }
    : model;
}

/** Why a launched study can no longer run as it was launched, if it cannot. */
export function lostModel(models: StudyModel[]): string | undefined {
  const lost = models.find(({ connection }) => !connection);
  return (
    lost &&
    `Its model, ${lost.ref.name}, has been removed, or moved to another server. Clone the study, and choose a connection for the copy.`
  );
}

/** The names of the researchers' own programs that these treatments call. */
export function programsOf(treatments: Map<string, Treatment>): string[] {
  return [...treatments.values()].flatMap(({ model }) =>
    model && isProgram(model) ? model.name : [],
  );
}

/** The study's programs as launch pinned them, or as launching now would. */
export async function programPinsOf(
  endpoints: Endpoints,
  { pins }: Pick<Study, "pins">,
  treatments: Map<string, Treatment>,
): Promise<Pins> {
  const keys = programsOf(treatments).map(programKey);
  const all = { ...(await endpoints.programs.pins()), ...pins };
  return Object.fromEntries(Object.entries(all).filter(([key]) => keys.includes(key)));
}

/** As `lostModel`, for a program. */
export async function lostProgram(
  endpoints: Endpoints,
  { pins }: Pick<Study, "pins">,
  treatments: Map<string, Treatment>,
): Promise<string | undefined> {
  const today = await endpoints.programs.pins();
  const lost = programsOf(treatments).find((name) => {
    const pin = pins?.[programKey(name)];
    return pin && pin.urlHash !== today[programKey(name)]?.urlHash;
  });
  return (
    lost &&
    `Its program, "${lost}", has been removed, or moved to another URL. Put it back, or clone the study.`
  );
}

/** Why a spending cap could not hold calls to these models, if it could not. */
export function uncappable(models: Pick<StudyModel, "ref" | "priced">[]): string | undefined {
  const unpriced = models.find(({ priced }) => !priced);
  return (
    unpriced &&
    `${unpriced.ref.name} has no prices set, so a spending cap could not be enforced. An admin can set them under Models, as 0 if it is free.`
  );
}
