import { LRUCache } from "lru-cache";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Endpoints, ModelChoice, ModelRef } from "@/server/models/endpoints";
import type { Model } from "@/server/models/model";
import type { Clock } from "@/server/platform/clock";
import type { Db } from "@/server/platform/database/database";
import { json } from "@/server/platform/database/json";
import { languageOf } from "@/server/platform/language";
import { fingerprint, newId } from "@/server/platform/tokens";
import type { EditedFacilitator } from "./edited-facilitator";
import { type Preset, presets } from "./kinds/presets";
import { storedSettings, storedTreatment } from "./stored-settings";
import type { Facilitator, Kind } from "./toolkit/facilitator";
import {
  facilitatorOf,
  presetOf,
  settingsFor,
  type Treatment,
  withSoundTimings,
} from "./treatment";

interface FacilitatorChoice {
  /** A preset's name, or a saved facilitator as `name@version`. */
  ref: string;
  title: string;
  summary: string;
  saved: boolean;
  /** It is built in, and repeats a system from a paper. */
  replication?: boolean;
  model: Kind["model"];
  /** The name of the program that speaks for it. */
  program?: string;
  /** A group can be allowed to adjust it. */
  adjustable: boolean;
  /** A model can choose its personas for a problem. */
  canTailor: boolean;
}

/** A model in place of the facilitator's own, or false for no model at all. */
type Wanted = ModelChoice | false;

const namesOne = (choice?: ModelChoice): boolean => Boolean(choice?.connection || choice?.model);

type Traits = Pick<FacilitatorChoice, "model" | "program" | "adjustable" | "canTailor">;

function traitsOf(preset: Preset, saved?: unknown): Traits {
  const { kind } = preset;
  const settings = settingsFor(preset, saved);
  return {
    model: kind.model,
    program: settings.ok ? preset.program?.(settings.value) : undefined,
    adjustable: settings.ok && Boolean(kind.cast(settings.value, languageOf("en")).controls),
    canTailor: Boolean(kind.tailor),
  };
}

/** The built-in facilitators, the versions that researchers have saved, and what rooms ran. */
export class Library {
  constructor(
    private readonly db: Db,
    private readonly endpoints: Endpoints,
  ) {}

  async choices(): Promise<FacilitatorChoice[]> {
    const saved = await this.db.facilitator.findMany({
      include: { author: { select: { name: true } } },
      orderBy: [{ name: "asc" }, { version: "desc" }],
    });
    return [
      ...[...presets].map(([ref, preset]) => {
        const { title, summary, replication } = preset;
        return { ref, title, summary, replication, saved: false, ...traitsOf(preset) };
      }),
      ...saved.map(({ name, version, preset, settings, author }) => ({
        ref: `${name}@${version}`,
        title: `${name}, version ${version}`,
        summary: `Based on ${presetOf({ preset }).title}. Saved by ${author.name}.`,
        saved: true,
        ...traitsOf(presetOf({ preset }), storedSettings(preset, settings)),
      })),
    ];
  }

  async find(ref: string): Promise<EditedFacilitator | undefined> {
    if (presets.has(ref)) return { name: ref, preset: ref, settings: {} };
    const [, name, version] = /^([^\0]+)@(\d{1,6})$/.exec(ref) ?? [];
    const where = { name_version: { name: name ?? "", version: Number(version ?? 0) } };
    const row = await this.db.facilitator.findUnique({ where });
    if (!row) return undefined;
    const settings = storedSettings(row.preset, row.settings);
    return { ...row, name: ref, settings, endpointId: row.endpointId ?? undefined };
  }

  /** Spells a facilitator out, with its program, or its model if it uses one and one is connected. */
  async complete(
    draft: EditedFacilitator,
    changes?: unknown,
    wanted?: Wanted,
  ): Promise<Outcome<Treatment>> {
    const preset = presetOf(draft);
    const settings = settingsFor(preset, draft.settings, changes);
    if (!settings.ok) return settings;
    const spelt = { name: draft.name, preset: draft.preset, settings: settings.value };
    const program = preset.program?.(settings.value);
    if (program) {
      const found = await this.endpoints.chooseProgram(program);
      return found.ok ? succeed({ ...spelt, model: found.value }) : found;
    }
    if (preset.kind.model === "unused" || wanted === false)
      return succeed({ ...spelt, model: undefined });
    if (wanted && namesOne(wanted)) {
      const named = await this.endpoints.chooseNamed(wanted, draft.endpointId);
      return named.ok ? succeed({ ...spelt, model: named.value }) : named;
    }
    const model = await this.endpoints.choose(draft.endpointId);
    if (draft.endpointId && !model) {
      return fail(
        `The model that ${draft.name} uses has been removed. Save it with another.`,
        "needs-model",
      );
    }
    return succeed({ ...spelt, model });
  }

  /** As `complete`, for what a researcher has just written: a preview or a replay runs only what could be saved. */
  async checked(draft: EditedFacilitator): Promise<Outcome<Treatment>> {
    const treatment = await this.complete(draft);
    return treatment.ok ? withSoundTimings(treatment.value) : treatment;
  }

  async resolve(ref: string, changes?: unknown, wanted?: Wanted): Promise<Outcome<Treatment>> {
    const draft = await this.find(ref);
    return draft
      ? this.complete(draft, changes, wanted)
      : fail(`There is no facilitator called "${ref}".`, "not-found");
  }

  /** Always adds a version: what a room or a study has used never changes. */
  async save(authorId: string, draft: EditedFacilitator): Promise<Outcome<string>> {
    const { name, preset, endpointId } = draft;
    if (!/^[^@/\\]+$/.test(name)) return fail("Give the facilitator a name, without @ or slashes.");
    const treatment = await this.checked(draft);
    if (!treatment.ok) return treatment;
    const version = (await this.db.facilitator.count({ where: { name } })) + 1;
    const settings = json(treatment.value.settings);
    await this.db.facilitator.create({
      data: { id: newId(), name, version, preset, settings, endpointId, authorId },
    });
    return succeed(`${name}@${version}`);
  }

  async freeze(treatment: Treatment): Promise<string> {
    const hash = fingerprint(treatment);
    await this.db.treatment.createMany({
      data: { hash, body: json(treatment) },
      skipDuplicates: true,
    });
    return hash;
  }

  async frozen(hash: string): Promise<Treatment> {
    const { body } = await this.db.treatment.findUniqueOrThrow({ where: { hash } });
    return storedTreatment(body);
  }

  /** The model that is named or, if none is, the default if one is connected. */
  async modelFor(choice: ModelChoice): Promise<Outcome<ModelRef | undefined>> {
    return namesOne(choice)
      ? this.endpoints.chooseNamed(choice)
      : succeed(await this.endpoints.choose());
  }

  writerOf({ writer }: Treatment, clock: Clock, studyId: string): Model | undefined {
    return writer && this.endpoints.model(writer, clock, { purpose: "group-step", studyId });
  }

  /** Loads facilitators for a runner on this clock. One that has been used lately is given at once. */
  loader(clock: Clock): (hash: string) => Facilitator | Promise<Facilitator> {
    const load = async (hash: string): Promise<Facilitator> => {
      const treatment = await this.frozen(hash);
      // One facilitator serves many rooms, so the runner names the room in each request.
      const model =
        treatment.model && this.endpoints.model(treatment.model, clock, { purpose: "turn" });
      return { ...facilitatorOf(treatment, model), hash };
    };
    const loaded = new LRUCache<string, Facilitator>({
      max: 500,
      fetchMethod: load,
      ignoreFetchAbort: true,
    });
    return (hash) => loaded.get(hash) ?? clock.during(loaded.forceFetch(hash));
  }
}
