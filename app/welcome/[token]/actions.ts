"use server";

import type { Outcome } from "@/core/basics/outcome";
import { services } from "@/server/bridge";

export async function acceptInvitation(token: string, form: object): Promise<Outcome<string>> {
  return services().accounts.accept(String(token), form);
}
