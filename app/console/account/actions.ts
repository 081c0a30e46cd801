"use server";

import { redirect } from "next/navigation";
import { requireAccount } from "@/app/access";
import type { Outcome } from "@/core/basics/outcome";
import { services } from "@/server/bridge";

export async function changePassword({
  current,
  next,
}: {
  current?: string;
  next?: string;
}): Promise<Outcome> {
  const { id } = await requireAccount();
  const changed = await services().accounts.changePassword(id, String(current), String(next ?? ""));
  return changed.ok ? redirect("/signin") : changed;
}
