"use server";

import { requireAccount, requireRoom } from "@/app/access";
import { withUpload } from "@/app/uploads";
import { type Outcome, succeed } from "@/core/basics/outcome";
import type { Preview } from "@/core/contract/timeline";
import { services } from "@/server/bridge";

export async function saveFacilitator(draft: object): Promise<Outcome<string>> {
  const saved = await services().library.save((await requireAccount()).id, draft);
  if (!saved.ok) return saved;
  return succeed(
    `Saved as ${saved.value.replace("@", ", version ")}. You can now choose it for a discussion or a study.`,
  );
}

export async function tailorFacilitator(draft: object, problem: string): Promise<Outcome<object>> {
  await requireAccount();
  return services().editor.tailor(draft, String(problem));
}

export async function previewFacilitator(
  draft: object,
  other: string,
  source: string | File,
): Promise<Outcome<Preview[]>> {
  await requireAccount();
  const { editor } = services();
  if (source === "sample") return editor.preview(draft, String(other), source);
  if (typeof source !== "string") {
    return withUpload(source, (bytes, fileName) =>
      editor.preview(draft, String(other), { bytes, fileName }),
    );
  }
  await requireRoom(source, "view");
  return editor.preview(draft, String(other), { room: source });
}
