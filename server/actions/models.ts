import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { endpointForm, serverForm } from "@/server/models/endpoint-form";
import { type Provider, providerIds, providers } from "@/server/models/providers";
import { spendingOf } from "@/server/models/spending";
import type { Studies } from "@/server/studies/studies";
import { action } from "./action";
import { id, nothing } from "./inputs";
import { admin, signedIn } from "./permissions";

const providerChoices = providerIds.map((id) => {
  const { title, address, advice }: Provider = providers[id];
  return { id, title, address, advice };
});

export const listModels = action({
  input: nothing,
  permission: signedIn,
  run: async ({ endpoints, db }, _, { account }) =>
    succeed({
      endpoints: await endpoints.list(),
      providers: providerChoices,
      addresses: (await endpoints.addresses.list()).map(({ name, url }) => ({
        name,
        url: account.role === "admin" ? url : undefined,
      })),
      admin: account.role === "admin",
      spending: account.role === "admin" ? await spendingOf(db) : undefined,
    }),
  audit: "only-reads",
});

export const listServerModels = action({
  input: serverForm,
  permission: admin,
  run: ({ endpoints }, form) => endpoints.offeredBy(form),
  audit: () => "Listed a server's models",
});

/** Refuses to take a connection from under the studies that are running on it. */
async function unlessInUse(studies: Studies, endpoint: string, advice = ""): Promise<Outcome> {
  const titles = (await studies.runningOn(endpoint)).map((title) => `"${title}"`);
  if (titles.length === 0) return succeed();
  return fail(
    `It is in use by ${titles.join(", ")}. Close each study, and let its people finish.${advice}`,
    "conflict",
  );
}

export const saveModel = action({
  input: endpointForm,
  permission: admin,
  async run({ endpoints, studies }, form) {
    if (form.id && (await endpoints.wouldMove(form))) {
      const free = await unlessInUse(
        studies,
        form.id,
        " Or add the new server as another connection.",
      );
      if (!free.ok) return free;
    }
    const saved = await endpoints.save(form);
    return saved.ok ? succeed("Saved. Test the connection to be sure that it answers.") : saved;
  },
  audit: ({ name }) => `Saved the model "${name}"`,
});

export const removeModel = action({
  input: z.object({ endpoint: id }),
  permission: admin,
  async run({ endpoints, studies }, { endpoint }) {
    const free = await unlessInUse(studies, endpoint);
    if (free.ok) await endpoints.remove(endpoint);
    return free;
  },
  audit: () => "Removed a model",
});

/** Tests the default model unless another is named. */
export const testModel = action({
  input: z.object({ endpoint: id.optional() }),
  permission: signedIn,
  async run({ endpoints, clock }, { endpoint }) {
    const model = await endpoints.choose(endpoint);
    if (model) return endpoints.test(model, clock, { afresh: true });
    return fail("No model is connected. An admin can add one on the Models page.", "needs-model");
  },
  audit: () => "Tested a model",
});
