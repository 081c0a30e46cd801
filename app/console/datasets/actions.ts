"use server";

import { refresh } from "next/cache";
import { requireDataset, requireRoom } from "@/app/access";
import { withUpload } from "@/app/uploads";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { services } from "@/server/bridge";
import { logged } from "../studies/[id]/study";

export async function setMask(
  id: string,
  masked: boolean,
  { text }: Record<string, string>,
): Promise<Outcome> {
  const { studyId, account } = await requireDataset(id, "edit");
  const outcome = await services().privacy.setMask(
    studyId ? { studyId } : { roomId: id },
    String(text ?? ""),
    masked === true,
  );
  const what = masked ? "Added a mask" : "Undid a mask";
  if (studyId && outcome.ok) await services().studies.record(studyId, account.id, what);
  refresh();
  return outcome;
}

export async function settlePost(
  roomId: string,
  postSeq: number,
  erase: boolean,
): Promise<Outcome> {
  await requireRoom(roomId, "edit");
  await services().reviews.settle(roomId, Number(postSeq) | 0, erase === true);
  refresh();
  return succeed();
}

export async function joinDemographics(id: string, file: File): Promise<Outcome<string>> {
  return logged(id, "edit", "Joined demographics in", () =>
    withUpload(file, (bytes) => services().identities.joinDemographics(id, bytes)),
  );
}
