"use server";

import { requireAdmin } from "@/app/access";
import { publicOrigin } from "@/app/responses";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { services } from "@/server/bridge";

export async function invite({ role }: { role?: string }): Promise<Outcome<string>> {
  await requireAdmin();
  const path = await services().accounts.inviteLink(role === "admin" ? role : "researcher");
  return succeed((await publicOrigin()).origin + path);
}

export async function resetPassword(email: string): Promise<Outcome<string>> {
  await requireAdmin();
  const link = await services().accounts.resetLink(String(email));
  return link.ok ? succeed((await publicOrigin()).origin + link.value) : link;
}
