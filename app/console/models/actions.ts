"use server";

import { refresh } from "next/cache";
import { requireAccount, requireAdmin } from "@/app/access";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { services } from "@/server/bridge";

export async function saveModel(form: object): Promise<Outcome<string>> {
  await requireAdmin();
  const saved = await services().endpoints.save(form);
  if (!saved.ok) return saved;
  refresh();
  return succeed("Saved. Test the connection to be sure that it answers.");
}

export async function removeModel(id: string): Promise<Outcome> {
  await requireAdmin();
  await services().endpoints.remove(String(id));
  refresh();
  return succeed();
}

export async function testModel(id?: string): Promise<Outcome<string>> {
  await requireAccount();
  const { endpoints, clock } = services();
  const model = await endpoints.choose(id);
  return model
    ? endpoints.test(model, clock)
    : fail("No model is connected. An admin can add one on the Models page.");
}
