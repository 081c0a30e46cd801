import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import type { CurrentStep } from "@/core/contract/screens";
import { useServerTime } from "./use-server-time";
import { useWaitTime } from "./use-wait-time";

function Countdown({ until, drawnAt }: { until: number; drawnAt: number }): ReactNode {
  const t = useTranslations("study.group");
  const waitTime = useWaitTime();
  const time = waitTime(until - useServerTime(drawnAt));
  return (
    <Alert tone="warn">
      {t("waiting")} {/* A screen reader is told once, and not at every second. */}
      <span aria-live="off" className="font-semibold tabular-nums" suppressHydrationWarning>
        {t("startsIn", { time })}
      </span>
    </Alert>
  );
}

/** Tells someone who is still on their pages that their group is waiting, has gone on, or has ended. */
export function GroupNotice({
  groupWaitsUntil,
  leftBehind,
  groupEnded,
  now,
}: CurrentStep): ReactNode {
  const t = useTranslations("study.group");
  if (groupWaitsUntil)
    return (
      <div className="sticky top-2 z-10">
        <Countdown until={groupWaitsUntil} drawnAt={now} />
      </div>
    );
  return (groupEnded || leftBehind) && <Alert>{t(groupEnded ? "ended" : "wentOn")}</Alert>;
}

/** Tells someone who is ready for a round how long a slow member can hold it up. */
export function WaitForOthers({
  until,
  paid,
  drawnAt,
}: {
  until: number;
  paid: boolean;
  drawnAt: number;
}): ReactNode {
  const t = useTranslations("study.group");
  const waitTime = useWaitTime();
  const time = waitTime(until - useServerTime(drawnAt));
  return (
    <p aria-live="off" className="tabular-nums" suppressHydrationWarning>
      {t(paid ? "paidWaitAtMost" : "waitAtMost", { time })}
    </p>
  );
}
