import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { endpointForm, serverForm } from "@/server/models/endpoint-form";
import { type Provider, providerIds, providers } from "@/server/models/providers";
import { spendingOf } from "@/server/models/spending";
import { changeGeneralModel } from "@/server/studies/design/general-model";
import { action } from "./action";
import { unlessInUse } from "./in-use";
import { id, nothing, ofStudy } from "./inputs";
import { admin, onStudy, signedIn } from "./permissions";

const providerChoices = providerIds.map((id) => {
  const { title, url, advice }: Provider = providers[id];
  return { id, title, url, advice };
});

export const listModels = action({
  input: nothing,
  permission: signedIn,
  run: async ({ endpoints, db }, _, { account }) =>
    succeed({
      endpoints: await endpoints.list(),
      providers: providerChoices,
      programs: (await endpoints.programs.list()).map(({ name, url }) => ({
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
  run: ({ endpoints }, form) => endpoints.modelsAt(form),
  audit: () => "Listed a server's models",
});

export const saveModel = action({
  input: endpointForm,
  permission: admin,
  async run(services, form) {
    const { endpoints } = services;
    if (form.id && (await endpoints.wouldMove(form))) {
      const free = await unlessInUse(
        services,
        { endpoint: form.id },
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
  async run(services, { endpoint }) {
    const { endpoints } = services;
    const free = await unlessInUse(services, { endpoint });
    if (free.ok) await endpoints.remove(endpoint);
    return free;
  },
  audit: () => "Removed a model",
});

/** Only this changes where a launched study's coding, report, masks and simulated people go. */
export const setGeneralModel = action({
  input: ofStudy.extend({ endpoint: id }),
  permission: onStudy("edit"),
  async run(services, { endpoint }, { study }) {
    if (study.status === "draft") return fail("This study has not been launched.", "conflict");
    const connection = await changeGeneralModel(services, study.id, endpoint);
    return connection
      ? succeed(`The general model is now ${connection.model} on "${connection.name}".`)
      : fail("That connection has been removed. Choose another.", "needs-model");
  },
  audit: (_, done) => `Changed the study's general model. ${done}`,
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
