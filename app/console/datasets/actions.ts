"use server";

import { refresh } from "next/cache";
import { requireDataset, requireRoom, requireStudy } from "@/app/access";
import { withUpload } from "@/app/uploads";
import { type Outcome, succeed } from "@/core/outcome";
import { services } from "@/server/bridge";

export async function setMask(
  id: string,
  masked: boolean,
  { text }: Record<string, string>,
): Promise<Outcome> {
  const { studyId } = await requireDataset(id, "edit");
  const outcome = await services().privacy.setMask(
    studyId ? { studyId } : { roomId: id },
    String(text ?? ""),
    masked === true,
  );
  refresh();
  return outcome;
}

export async function settlePost(
  roomId: string,
  postSeq: number,
  erase: boolean,
): Promise<Outcome> {
  await requireRoom(roomId, "edit");
  await services().privacy.settle(roomId, Number(postSeq) | 0, erase === true);
  refresh();
  return succeed();
}

export async function joinDemographics(id: string, file: File): Promise<Outcome<string>> {
  await requireStudy(id, "edit");
  return withUpload(file, (bytes) => services().identities.joinDemographics(id, bytes));
}
