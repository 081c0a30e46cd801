import { refresh } from "next/cache";
import { notFound } from "next/navigation";
import { type Permitted, requireStudy } from "@/app/access";
import type { Outcome } from "@/core/basics/outcome";
import { type Access, type Study, services } from "@/server/bridge";

export type StudyParams = { params: Promise<{ id: string }> };

export async function openStudy(
  id: string,
  needed: Access,
): Promise<{ study: Study; account: Permitted }> {
  const account = await requireStudy(id, needed);
  return { account, study: (await services().studies.find(id)) ?? notFound() };
}

/** Authorises an act, does it, enters it in the study's log and draws the page again. */
export async function logged<T>(
  id: string,
  needed: Access,
  what: string,
  act: (study: Study, account: Permitted) => Promise<Outcome<T>>,
): Promise<Outcome<T>> {
  const { study, account } = await openStudy(id, needed);
  const outcome = await act(study, account);
  if (!outcome.ok) return outcome;
  await services().studies.record(id, account.id, what);
  refresh();
  return outcome;
}
