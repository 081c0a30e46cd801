"use server";

import { refresh } from "next/cache";
import { requireRoom, requireStudy } from "@/app/access";
import type { Outcome } from "@/core/basics/outcome";
import { services } from "@/server/bridge";

export async function codeNextIdeas(id: string): Promise<Outcome<number>> {
  await requireStudy(id, "edit");
  return services().coding.next(id);
}

export async function correctIdea(
  roomId: string,
  { id, label, postSeq, top }: Record<string, string>,
): Promise<Outcome> {
  await requireRoom(roomId, "edit");
  const outcome = await services().coding.correct(roomId, {
    id: id && String(id),
    label: String(label ?? ""),
    postSeq: Number(postSeq),
    top: Boolean(top),
  });
  refresh();
  return outcome;
}
