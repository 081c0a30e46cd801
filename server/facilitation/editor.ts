import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { FormSchema } from "@/core/contract/form";
import { Consultation, ModelFailure } from "@/server/models/consultation";
import type { Endpoints } from "@/server/models/endpoints";
import type { Clock } from "@/server/platform/clock";
import type { EditedFacilitator } from "./edited-facilitator";
import type { Library } from "./library";
import { presetOf, settingsFor } from "./treatment";

interface Editable extends EditedFacilitator {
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
    private readonly clock: Clock,
  ) {}

  async open(ref: string): Promise<Editable | undefined> {
    const found = await this.library.find(ref);
    const settings = found && settingsFor(presetOf(found), found.settings);
    if (!found || !settings?.ok) return undefined;
    const preset = presetOf(found);
    const { kind, title } = preset;
    const form: FormSchema = JSON.parse(
      JSON.stringify(z.toJSONSchema(kind.settings, { io: "input" })),
    );
    if (form.properties?.address)
      Object.assign(
        form.properties.address,
        await this.programChoices(preset.program?.(settings.value)),
      );
    return {
      name:
        ref === found.preset
          ? `My ${ref === "custom" ? "facilitator" : title}`
          : ref.replace(/@\d+$/, ""),
      preset: found.preset,
      endpointId: found.endpointId,
      settings: settings.value,
      title,
      form,
      usesModel: kind.model !== "unused",
      canTailor: Boolean(kind.tailor),
    };
  }

  /** The value holds the settings that the model proposes for this problem. */
  async tailor(draft: EditedFacilitator, problem: string): Promise<Outcome<object>> {
    const treatment = await this.library.complete(draft);
    if (!treatment.ok) return treatment;
    const { model } = treatment.value;
    if (!model)
      return fail("This needs a language model. Connect one under Models.", "needs-model");
    if (!problem.trim()) return fail("Describe the problem first.");
    const { clock } = this;
    const terms = () => ({ deadline: clock.now() + 60_000, urgent: true });
    const metered = this.endpoints.model(model, clock, { purpose: "personas" });
    const { askJson } = new Consultation(metered, terms);
    try {
      const preset = presetOf(treatment.value);
      const proposed = await preset.kind.tailor?.(problem.slice(0, limits.questionChars), askJson);
      return proposed && settingsFor(preset, treatment.value.settings, proposed).ok
        ? succeed(proposed)
        : fail("The model proposed nothing usable.", "model-failed");
    } catch (error) {
      if (error instanceof ModelFailure) return fail(`${error.message}.`, "model-failed");
      throw error;
    }
  }

  /** One that has been removed stays on the list, so that the form shows what is saved. */
  private async programChoices(chosen?: string): Promise<Pick<FormSchema, "enum" | "labels">> {
    const names = await this.endpoints.programs.names();
    const removed = chosen && !names.includes(chosen) ? [[chosen, `${chosen} (removed)`]] : [];
    const labels = [
      ["", "None: a model follows the prompt"],
      ...names.map((name) => [name, name]),
      ...removed,
    ];
    return { enum: labels.map(([name]) => name as string), labels: Object.fromEntries(labels) };
  }
}
