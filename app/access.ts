import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { type Access, type Account, services } from "@/server/bridge";

/** Every page, route and action calls one of these first. What someone may not see does not exist. */

export async function cookieHeader(): Promise<string | null> {
  return (await headers()).get("cookie");
}

export async function clientAddress(): Promise<string> {
  return (await headers()).get("x-client-address") ?? "";
}

export const requireAccount = cache(async (): Promise<Account> => {
  return (await services().sessions.accountOf(await cookieHeader())) ?? redirect("/signin");
});

export async function requireAdmin(): Promise<Account> {
  const account = await requireAccount();
  return account.role === "admin" ? account : notFound();
}

export type Permitted = Account & { can(access: Access): boolean };

async function requireAccess(
  on: "onRoom" | "onStudy",
  id: string,
  needed: Access,
): Promise<Permitted> {
  const account = await requireAccount();
  const { permissions } = services();
  const held = isId(id) ? await permissions[on](account, id) : undefined;
  const can = (access: Access): boolean => permissions.allows(held, access);
  return can(needed) ? { ...account, can } : notFound();
}

export function requireRoom(id: string, needed: Access): Promise<Permitted> {
  return requireAccess("onRoom", id, needed);
}

export function requireStudy(id: string, needed: Access): Promise<Permitted> {
  return requireAccess("onStudy", id, needed);
}

export function isId(id: unknown): id is string {
  return typeof id === "string" && /^\w{1,64}$/.test(id);
}

/** `id` is a study's or a discussion's. */
export async function requireDataset(
  id: string,
  needed: Access,
): Promise<{ account: Permitted; studyId?: string }> {
  await requireAccount();
  const { studies, discussions } = services();
  if (isId(id) && (await studies.find(id)))
    return { account: await requireStudy(id, needed), studyId: id };
  const account = await requireRoom(id, needed);
  return { account, studyId: (await discussions.detail(id)).studyId ?? undefined };
}

export async function isParticipant(id: string): Promise<boolean> {
  return isId(id) && services().seats.isParticipant(await cookieHeader(), id);
}
