import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { Outcome } from "@/core/basics/outcome";
import { type ActionName, type Caller, type InputOf, perform, type ValueOf } from "@/server/bridge";

export type IdParams = { params: Promise<{ id: string }> };

const visitor = cache(async (): Promise<Caller> => {
  const request = await headers();
  return {
    cookies: request.get("cookie"),
    ip: request.get("x-client-address") ?? "",
    origin: `${request.get("x-forwarded-proto")}://${request.get("x-forwarded-host") ?? ""}`,
  };
});

/** Calls an action as the visitor, and leaves every refusal to the page. */
export async function attempt<Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
  requestId?: string,
): Promise<Outcome<ValueOf<Name>>> {
  const caller = await visitor();
  return perform(name, input, requestId ? { ...caller, requestId } : caller);
}

/** Sends someone who is signed out to sign in, and back. What someone may not use does not exist for them. */
export async function request<Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
  requestId?: string,
): Promise<Outcome<ValueOf<Name>>> {
  const outcome = await attempt(name, input, requestId);
  if (!outcome.ok && outcome.code === "signed-out") {
    const path = (await headers()).get("x-milliner-path") ?? "";
    redirect(path.startsWith("/console/") ? `/signin?next=${encodeURIComponent(path)}` : "/signin");
  }
  return !outcome.ok && outcome.code === "no-access" ? notFound() : outcome;
}

/** Gets what a page shows. If the action refuses, there is no such page. */
export async function load<Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
): Promise<ValueOf<Name>> {
  const outcome = await request(name, input);
  return outcome.ok ? outcome.value : notFound();
}
