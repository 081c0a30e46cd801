"use server";

import { redirect } from "next/navigation";
import { requireAccount } from "@/app/access";
import { withUpload } from "@/app/uploads";
import type { Outcome } from "@/core/basics/outcome";
import { services } from "@/server/bridge";

export async function createStudy(source: string | File): Promise<Outcome<unknown>> {
  const { id } = await requireAccount();
  const { studies } = services();
  const created =
    typeof source === "string"
      ? await studies.create(id, { preset: source })
      : await withUpload(source, (bytes) =>
          studies.create(id, { text: new TextDecoder().decode(bytes) }),
        );
  return created.ok ? redirect(`/console/studies/${created.value}/design`) : created;
}
