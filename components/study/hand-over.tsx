import { LogOut } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

/** A plain form, so that the browser loads a new page and keeps nothing of this one to go back to. */
export function HandOver({ id, withdrawn }: { id: string; withdrawn: boolean }): ReactNode {
  const t = useTranslations("study.help");
  return (
    <form method="post" action={`/p/${id}/leave`} className="space-y-2">
      <button type="submit" className="btn min-h-11">
        <LogOut /> {t("handOver")}
      </button>
      <p className="hint">{t(withdrawn ? "handOverHintWithdrawn" : "handOverHint")}</p>
    </form>
  );
}
