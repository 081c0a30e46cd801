import { Lock, SlidersHorizontal, Timer } from "lucide-react";
import { useTranslations } from "next-intl";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { Alert } from "@/components/ui/alert";
import { Contained } from "@/components/ui/contained";
import { clockTime } from "@/core/basics/text";
import { controlPower } from "@/core/room/decide-controls";
import { type RoomState, timeLeft } from "@/core/room/state";
import { useActions } from "./context";
import { Question } from "./question";
import { useNow } from "./use-now";

const ControlsPanel = lazy(() => import("./controls-panel"));

function stage({ status, pausedAt, finalCall, phase, setup }: RoomState): string {
  if (status !== "running") return status;
  if (pausedAt) return "paused";
  if (setup.phasesHidden) return "running";
  return finalCall ? "final" : phase === "divergent" && setup.options ? "exploring" : phase;
}

function Countdown({ room }: { room: RoomState }): ReactNode {
  const t = useTranslations("room");
  const left = timeLeft(room, useNow(useActions().now));
  return (
    <span
      className={`inline-flex items-center gap-1 font-semibold tabular-nums ${room.finalCall && !room.closed ? "text-warn" : ""}`}
    >
      <Timer className="size-4" />
      <span role="timer" aria-label={t("timeLeft")} suppressHydrationWarning>
        {clockTime(left)}
      </span>
    </span>
  );
}

interface Props {
  room: RoomState;
  /** Who is connected. Unknown until this browser is. */
  here?: string[];
  tools?: ReactNode;
}

export function Header({ room, here, tools }: Props): ReactNode {
  const t = useTranslations();
  const { seat, maySteer, send } = useActions();
  const [adjusting, setAdjusting] = useState(false);
  const running = room.status === "running";
  const power = seat || maySteer ? controlPower(room, seat ?? "staff:") : "none";
  const done = seat !== undefined && room.finishers.includes(seat);
  const undecided = room.setup.board && !room.decision;
  const warning = `${t("board.finishConfirm")}${room.setup.rewarded ? `\n\n${t("board.rewarded")}` : ""}`;
  return (
    <header className="space-y-2 border-b px-4 py-3">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-1">
        <Question text={room.setup.question} />
        <div className="flex items-center gap-3">
          {room.locked && !room.closed && (
            <span className="tag">
              <Lock className="size-3" /> {t("room.locked")}
            </span>
          )}
          <span className="tag bg-tint text-accent">{t(`room.phase.${stage(room)}`)}</span>
          {room.status !== "waiting" && <Countdown room={room} />}
        </div>
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <ul
          aria-label={t("room.people")}
          tabIndex={room.people.length > 4 ? 0 : undefined}
          className="flex max-h-[4.5rem] flex-wrap gap-x-3 gap-y-1 overflow-y-auto text-sm [@media(max-height:28rem)]:sr-only"
        >
          {room.people
            .filter(({ attendance }) => attendance !== "removed")
            .map((person) => {
              const online =
                (here?.includes(person.seat) ?? person.attendance === "in") || person.seat === seat;
              const note =
                person.seat === seat
                  ? "you"
                  : person.simulated
                    ? "simulated"
                    : online
                      ? undefined
                      : person.attendance === "left"
                        ? "left"
                        : "away";
              return (
                <li key={person.seat} className="flex items-center gap-1.5">
                  <span
                    className={`size-2 rounded-full ${online ? "bg-good" : "border border-edge"}`}
                  />
                  {person.name}{" "}
                  {note && <span className="text-soft text-xs">({t(`room.${note}`)})</span>}
                </li>
              );
            })}
        </ul>
        <div className="flex flex-wrap gap-1">
          {running && power !== "none" && (
            <button type="button" className="btn btn-small" onClick={() => setAdjusting(true)}>
              <SlidersHorizontal /> {t("controls.open")}
            </button>
          )}
          {running && seat && room.setup.earlyFinish && (
            <button
              type="button"
              className="btn btn-small"
              aria-pressed={done}
              disabled={Boolean(room.pausedAt)}
              onClick={() =>
                (done || !undecided || confirm(warning)) && send({ type: "finish", yes: !done })
              }
            >
              {t("board.finish")}
            </button>
          )}
          {tools}
        </div>
      </div>
      {adjusting && running && (
        <Contained fallback={<Alert tone="warn">{t("controls.unloaded")}</Alert>}>
          <Suspense>
            <ControlsPanel
              room={room}
              byVote={power === "vote"}
              onClose={() => setAdjusting(false)}
            />
          </Suspense>
        </Contained>
      )}
    </header>
  );
}
