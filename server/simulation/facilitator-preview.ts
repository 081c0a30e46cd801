import type { Outcome } from "@/core/basics/outcome";
import { fail, succeed } from "@/core/basics/outcome";
import type { Preview } from "@/core/contract/timeline";
import { timelineOf } from "@/core/contract/timeline";
import type { UploadChoices } from "@/core/contract/upload";
import { faults } from "@/core/room/faults";
import type { TurnRecord } from "@/core/room/turn";
import type { EditedFacilitator } from "@/server/facilitation/edited-facilitator";
import type { Library } from "@/server/facilitation/library";
import type { Treatment } from "@/server/facilitation/treatment";
import { engineOf, presetOf } from "@/server/facilitation/treatment";
import type { Recording } from "@/server/files/transcripts/recording";
import { readRecordings } from "@/server/files/transcripts/recordings";
import type { Endpoints } from "@/server/models/endpoints";
import type { StudyParts } from "@/server/studies/study";
import { pastDiscussion } from "./past-discussion";
import { type Conditions, type ReplayReport, replay, reportOnReplay } from "./replay";
import { sample } from "./sample";
import { summarise } from "./summary";

type PreviewSource =
  { room: string } | { fileName: string; bytes: Uint8Array; choices: UploadChoices } | "sample";

/** Says how much of a preview the model wrote, since owed posts appear even when its calls fail. */
function modelsPart(name: string | undefined, turns: TurnRecord[]): string {
  // A call that was cancelled because the room had moved on is no failure of the model's.
  const calls = turns.filter(({ outcome }) => outcome !== "stale").flatMap((turn) => turn.calls);
  const causes = calls.flatMap(({ cause }) => cause ?? []);
  if (calls.length === 0) return `Nothing in this discussion drew a reply from ${name}`;
  if (!causes[0]) return `Written by ${name}`;
  const why = turns.find(({ fault }) => fault)?.detail ?? faults[causes[0]];
  return causes.length === calls.length
    ? `Every call to ${name} failed, so it wrote none of this. ${why}`
    : `Written in part by ${name}: ${causes.length} of ${calls.length} calls failed. ${why}`;
}

/** Shows what a facilitator would have done in a discussion, before it is saved or used. */
export class FacilitatorPreviews {
  constructor(
    private readonly library: Library,
    private readonly endpoints: Endpoints,
    private readonly parts: Pick<StudyParts, "db" | "rooms">,
  ) {}

  /** Runs the draft and another facilitator over the same discussion. */
  async compare(
    draft: EditedFacilitator,
    otherRef: string,
    source: PreviewSource,
  ): Promise<Outcome<Preview[]>> {
    const own = await this.library.checked(draft);
    if (!own.ok) return own;
    const other = await this.library.resolve(otherRef);
    if (!other.ok) return other;
    const recording = await this.read(source);
    if (!recording.ok) return recording;
    return succeed(
      await Promise.all([own, other].map(({ value }) => this.run(value, recording.value))),
    );
  }

  /** Replays one discussion for the command line, with the connections that a live room would use. */
  async report(
    facilitator: EditedFacilitator | string,
    recording: Recording,
    latencyMs?: number,
  ): Promise<Outcome<ReplayReport>> {
    const treatment = await (typeof facilitator === "string"
      ? this.library.resolve(facilitator)
      : this.library.checked(facilitator));
    if (!treatment.ok) return treatment;
    const model = this.modelOf(treatment.value);
    return reportOnReplay(recording, treatment.value, { model, latencyMs });
  }

  private modelOf({ model: ref }: Treatment): Conditions["model"] {
    return ref && ((clock) => this.endpoints.model(ref, clock, { purpose: "preview" }));
  }

  private async read(source: PreviewSource): Promise<Outcome<Recording>> {
    if (source === "sample") return succeed(sample);
    if ("room" in source) {
      const past = await pastDiscussion(this.parts, source.room);
      return past ? succeed(past) : fail("Nobody posted in that discussion. Choose another.");
    }
    const recordings = readRecordings(source.fileName, source.bytes, 1, source.choices);
    return recordings.ok ? succeed(recordings.value[0] as Recording) : recordings;
  }

  private async run(treatment: Treatment, recording: Recording): Promise<Preview> {
    const model = this.modelOf(treatment);
    const { room, turns, measures } = await replay(recording, treatment, { model });
    const title = treatment.name === treatment.preset ? presetOf(treatment).title : treatment.name;
    const engine = {
      model: modelsPart(treatment.model?.name, turns),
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
