import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { clockTime } from "@/core/basics/text";
import type { CurrentStep } from "@/core/contract/screens";
import { useServerTime } from "./use-server-time";

function Countdown({ until, drawnAt }: { until: number; drawnAt: number }): ReactNode {
  const t = useTranslations("study.group");
  const time = clockTime(until - useServerTime(drawnAt));
  return (
    <Alert tone="warn">
      {t("waiting")} {/* A screen reader is told once, and not at every second. */}
      <span aria-live="off" className="font-semibold tabular-nums" suppressHydrationWarning>
        {t("startsIn", { time })}
      </span>
    </Alert>
  );
}

/** Tells someone who is still on their pages that their group is waiting, or has gone on. */
export function GroupNotice({ groupWaitsUntil, leftBehind, now }: CurrentStep): ReactNode {
  const t = useTranslations("study.group");
  if (!groupWaitsUntil && !leftBehind) return null;
  return (
    <div className="sticky top-2 z-10">
      {groupWaitsUntil ? (
        <Countdown until={groupWaitsUntil} drawnAt={now} />
      ) : (
        <Alert>{t("wentOn")}</Alert>
      )}
    </div>
  );
}
