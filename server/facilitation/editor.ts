import { z } from "zod";
import { explain } from "@/core/basics/explain";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import { type Preview, timelineOf } from "@/core/contract/timeline";
import { Consultation, ModelFailure } from "@/server/models/consultation";
import type { Endpoints } from "@/server/models/endpoints";
import type { Rooms } from "@/server/rooms/rooms";
import { type Recording, readRecordings, recordingOf } from "@/server/simulation/recordings";
import { replay } from "@/server/simulation/replay";
import { sample } from "@/server/simulation/sample";
import { summarise } from "@/server/simulation/summary";
import { draftSchema, type FacilitatorDraft } from "./draft";
import type { Library } from "./library";
import { engineOf, presetOf, settingsFor, type Treatment } from "./treatment";

export type Source = { room: string } | { fileName: string; bytes: Uint8Array } | "sample";

export interface Editable extends FacilitatorDraft {
  title: string;
  form: FormSchema;
  usesModel: boolean;
  canTailor: boolean;
}

/** What the console's facilitator editor can do with a draft before it is saved. */
export class Editor {
  constructor(
    private readonly library: Library,
    private readonly endpoints: Endpoints,
    private readonly rooms: Rooms,
  ) {}

  async open(ref: string): Promise<Editable | undefined> {
    const found = await this.library.find(ref);
    const settings = found && settingsFor(presetOf(found), found.settings);
    if (!found || !settings?.ok) return undefined;
    const { kind, title } = presetOf(found);
    return {
      name: ref === found.preset ? `My ${title}` : ref.replace(/@\d+$/, ""),
      preset: found.preset,
      endpointId: found.endpointId,
      settings: settings.value,
      title,
      form: JSON.parse(JSON.stringify(z.toJSONSchema(kind.settings, { io: "input" }))),
      usesModel: kind.model !== "unused",
      canTailor: Boolean(kind.tailor),
    };
  }

  /** Runs the draft and another facilitator over the same discussion. */
  async preview(draft: unknown, otherRef: string, source: Source): Promise<Outcome<Preview[]>> {
    const own = await this.complete(draft);
    if (!own.ok) return own;
    const other = await this.library.resolve(otherRef);
    if (!other.ok) return other;
    const recording = await this.read(source);
    if (!recording.ok) return recording;
    return succeed(
      await Promise.all([own, other].map(({ value }) => this.run(value, recording.value))),
    );
  }

  /** The value holds the settings that the model proposes for this problem. */
  async tailor(draft: unknown, problem: string): Promise<Outcome<object>> {
    const treatment = await this.complete(draft);
    if (!treatment.ok) return treatment;
    const { model } = treatment.value;
    if (!model) return fail("This needs a language model. Connect one under Models.");
    if (!problem.trim()) return fail("Describe the problem first.");
    const { clock } = this.rooms;
    const terms = () => ({ deadline: clock.now() + 60_000, urgent: true });
    const { askJson } = new Consultation(this.endpoints.model(model, clock), terms);
    try {
      const proposed = await presetOf(treatment.value).kind.tailor?.(
        problem.slice(0, limits.questionChars),
        askJson,
      );
      return proposed ? succeed(proposed) : fail("The model proposed nothing usable. Try again.");
    } catch (error) {
      if (error instanceof ModelFailure) return fail(`${error.message}.`);
      throw error;
    }
  }

  private async complete(input: unknown): Promise<Outcome<Treatment>> {
    const { data, error } = draftSchema.safeParse(input);
    return error ? fail(explain(error)) : this.library.complete(data);
  }

  private async read(source: Source): Promise<Outcome<Recording>> {
    if (source === "sample") return succeed(sample);
    if ("room" in source) {
      const room = await this.rooms.open(source.room);
      if (!room?.state.lastPersonPost)
        return fail("Nobody posted in that discussion. Choose another.");
      return succeed(recordingOf(room.id, room.state));
    }
    const recordings = readRecordings(source.fileName, source.bytes, 1);
    return recordings.ok ? succeed(recordings.value[0] as Recording) : recordings;
  }

  private async run(treatment: Treatment, recording: Recording): Promise<Preview> {
    const ref = treatment.model;
    const { room, turns, measures } = await replay(recording, treatment, {
      model: ref && ((clock) => this.endpoints.model(ref, clock)),
    });
    const title = treatment.name === treatment.preset ? presetOf(treatment).title : treatment.name;
    const engine = {
      model: `Written by ${ref?.name}`,
      rules: "No model is connected: the rule engine wrote these, and prompts had no effect",
      script: "Scripted",
      silent: "No model is connected, so it stayed silent",
    }[engineOf(treatment)];
    return {
      timeline: timelineOf(title, room, turns),
      summary: summarise([measures]).slice(1),
      engine,
    };
  }
}
