import { z } from "zod";
import type { FormSchema } from "@/core/contract/form";
import type { Design } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import { presetOf, settingsFor } from "@/server/facilitation/treatment";
import type { Endpoints } from "@/server/models/endpoints";
import { designForm } from "@/server/studies/read-design";

/** The settings of a facilitator that only makes fixed posts, each starting as that facilitator has it. */
async function fixedPostsForm(library: Library, ref: string): Promise<FormSchema | undefined> {
  const found = await library.find(ref);
  const preset = found && presetOf(found);
  if (!preset?.kind.fixedPosts) return undefined;
  const settings = settingsFor(preset, found?.settings);
  if (!settings.ok) return undefined;
  const form: FormSchema = JSON.parse(
    JSON.stringify(z.toJSONSchema(preset.kind.settings, { io: "input" })),
  );
  for (const [name, field] of Object.entries(form.properties ?? {}))
    field.default = (settings.value as Record<string, unknown>)[name];
  return form;
}

type Choice = [value: string, label: string];

/** What is connected, and whatever else the design names. */
function choicesOf(ifEmpty: string, connected: Choice[], inUse: string[]): FormSchema {
  const labels = new Map<string, string>([["", ifEmpty], ...connected]);
  for (const name of inUse) if (!labels.has(name)) labels.set(name, `${name} (not connected)`);
  return { enum: [...labels.keys()], labels: Object.fromEntries(labels) };
}

/** The form of a design, with this server's facilitators and models to choose from. */
export async function formFor(
  { library, endpoints }: { library: Library; endpoints: Endpoints },
  { conditions }: Design,
): Promise<FormSchema> {
  const form = structuredClone(designForm);
  const choices = await library.choices();
  const fields = form.properties?.conditions?.items?.properties;
  Object.assign(fields?.facilitator ?? {}, {
    enum: choices.map(({ ref }) => ref),
    labels: Object.fromEntries(choices.map(({ ref, title }) => [ref, title])),
  });
  const editable: FormSchema["editable"] = {};
  for (const { ref } of choices) {
    const own = await fixedPostsForm(library, ref);
    if (own) editable[ref] = own;
  }
  Object.assign(fields?.settings ?? {}, { editable });
  const connections = await endpoints.list();
  const inUse = (field: "connection" | "model"): string[] =>
    conditions.flatMap((condition) => condition[field] || []);
  const names = connections.map(({ name, model }): Choice => [name, `${name} (${model})`]);
  const models = connections.map(({ model }): Choice => [model, model]);
  const ifEmpty = `${inUse("model").length > 0 ? "The model's, the" : "The"} facilitator's own, or the default`;
  Object.assign(fields?.connection ?? {}, choicesOf(ifEmpty, names, inUse("connection")));
  Object.assign(fields?.model ?? {}, choicesOf("The connection's own", models, inUse("model")));
  // Only a file or a clone names a model. In the editor, choosing the connection is enough.
  if (inUse("model").length === 0) delete fields?.model;
  return form;
}
