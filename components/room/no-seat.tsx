"use client";

import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Sheet } from "@/components/ui/sheet";
import type { Unseated } from "@/core/contract/protocol";

/** Takes the room's place for someone who has no seat in it, and says why. */
export function NoSeat({ why }: { why: Unseated }): ReactNode {
  const t = useTranslations(`unseated.${why}`);
  return (
    <Sheet lang={useLocale()} title={t("title")}>
      <p role="alert">{t("text")}</p>
    </Sheet>
  );
}
