import { Volume2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { Spinner } from "@/components/ui/form";
import type { LobbyScreen } from "@/core/contract/screens";
import { chime } from "./chime";
import { StartTime } from "./start-time";
import { useServerTime } from "./use-server-time";
import { useWaitTime } from "./use-wait-time";

/** Reaches someone who is waiting in another tab. */
function useAlert(title: string | undefined): void {
  useEffect(() => {
    if (!title) return;
    const usual = document.title;
    const show = (): void => {
      document.title = `🔔 ${title}`;
    };
    show();
    chime();
    // Each refresh of the page puts its usual title back.
    const timer = setInterval(show, 1_000);
    return () => {
      clearInterval(timer);
      document.title = usual;
    };
  }, [title]);
}

export function Lobby({
  screen,
  drawnAt,
  button,
}: {
  screen: LobbyScreen;
  drawnAt: number;
  button(label: string): ReactNode;
}): ReactNode {
  const t = useTranslations("study.lobby");
  const { state, opensAt, until } = screen;
  const now = useServerTime(drawnAt);
  useAlert(state === "check" ? t("checkTitle") : undefined);
  const language = useLocale();
  const waitTime = useWaitTime();
  const early = now < opensAt;
  if (screen.host)
    return (
      <>
        {screen.host.name && (
          <p className="words font-medium">{t("youAre", { name: screen.host.name })}</p>
        )}
        <p role="status" className="flex items-center gap-2">
          <Spinner /> {t(screen.host.begun ? "hostNext" : "hostStarts")}
        </p>
        <p className="hint">{t("keepsPlace")}</p>
      </>
    );
  return (
    <>
      <p
        role={state === "check" ? "alert" : "status"}
        key={state}
        className={state === "check" ? "font-semibold text-lg" : "flex items-center gap-2"}
      >
        {!early && (state === "waiting" || state === "ready") && <Spinner />}{" "}
        {t(state === "ready" ? "others" : early ? "early" : state)}
      </p>
      {early && <StartTime at={opensAt} language={language} />}
      {state === "check" && button(t("ready"))}
      {state === "away" && button(t("back"))}
      {state !== "ready" && state !== "away" && (
        <p className="hint tabular-nums" suppressHydrationWarning>
          {state === "check"
            ? waitTime(until - now)
            : t(early ? "opens" : "limit", { time: waitTime((early ? opensAt : until) - now) })}
        </p>
      )}
      {state === "waiting" && (
        <button type="button" className="btn" onClick={chime}>
          <Volume2 /> {t("testSound")}
        </button>
      )}
    </>
  );
}
