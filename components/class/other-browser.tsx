"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import type { OwnPage } from "@/core/contract/own-page";

interface Props {
  other: OwnPage["otherBrowsers"][number];
  answer(input: { key: string; mine: boolean }): Promise<Outcome>;
}

/** Tells a seat's holder that another browser wants it, or has it. It takes no focus, since they may be typing. */
export function OtherBrowser({ other: { key, code, entered }, answer }: Props): ReactNode {
  const t = useTranslations("study");
  return (
    <div
      role="alert"
      className="card settling fixed inset-x-3 top-3 z-50 mx-auto max-w-md space-y-3 shadow-xl"
    >
      <p>{entered ? t("otherBrowser.entered") : t("otherBrowser.asks", { code })}</p>
      <div className="flex flex-wrap gap-2">
        {[true, false].map((mine) => (
          <ActionButton
            key={String(mine)}
            className="btn min-h-11 flex-1"
            offline={t("unreachable")}
            action={() => answer({ key, mine })}
          >
            {t(mine ? "otherBrowser.yes" : "otherBrowser.no")}
          </ActionButton>
        ))}
      </div>
    </div>
  );
}
