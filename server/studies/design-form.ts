import type { FormSchema } from "@/core/contract/form";
import type { Design } from "@/core/study/design";
import type { Library } from "@/server/facilitation/library";
import type { Endpoints } from "@/server/models/endpoints";
import { designForm } from "./design";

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
  const connected = (await endpoints.list()).map(({ model }) => model);
  const models = new Map([["", "The facilitator's own, or the default"]]);
  for (const name of [...connected, ...conditions.flatMap(({ model }) => model || [])])
    models.set(name, connected.includes(name) ? name : `${name} (not connected)`);
  Object.assign(fields?.model ?? {}, {
    enum: [...models.keys()],
    labels: Object.fromEntries(models),
  });
  return form;
}
