import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useMemo } from "react";
import { useNow } from "@/components/room/use-now";
import { Spinner } from "@/components/ui/form";
import { clockTime } from "@/core/basics/text";
import type { LobbyScreen } from "@/core/contract/screens";

function chime(): void {
  const audio = new AudioContext();
  const [tone, volume] = [
    new OscillatorNode(audio, { frequency: 660 }),
    new GainNode(audio, { gain: 0.25 }),
  ];
  tone.frequency.setValueAtTime(880, 0.18);
  volume.gain.exponentialRampToValueAtTime(0.001, 0.9);
  tone.connect(volume).connect(audio.destination);
  tone.onended = () => void audio.close();
  tone.start();
  tone.stop(0.9);
}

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
  button,
}: {
  screen: LobbyScreen;
  button(label: string): ReactNode;
}): ReactNode {
  const t = useTranslations("study.lobby");
  const { state, opensAt, until } = screen;
  const serverClock = useMemo(() => {
    const ahead = screen.now - performance.now();
    return () => performance.now() + ahead;
  }, [screen.now]);
  const now = useNow(serverClock);
  useAlert(state === "check" ? t("checkTitle") : undefined);
  const early = now < opensAt;
  return (
    <>
      <p
        role={state === "check" ? "alert" : "status"}
        key={state}
        className={state === "check" ? "font-semibold text-lg" : "flex items-center gap-2"}
      >
        {(state === "waiting" || state === "ready") && <Spinner />}{" "}
        {t(state === "ready" ? "others" : state)}
      </p>
      {state === "check" && button(t("ready"))}
      {state === "away" && button(t("back"))}
      {state !== "ready" && (
        <p className="hint tabular-nums" suppressHydrationWarning>
          {state === "check"
            ? clockTime(until - now)
            : t(early ? "opens" : "limit", { time: clockTime((early ? opensAt : until) - now) })}
        </p>
      )}
    </>
  );
}
