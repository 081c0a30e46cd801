import { SlidersHorizontal, Timer } from "lucide-react";
import { useTranslations } from "next-intl";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { clockTime } from "@/core/basics/text";
import { controlPower } from "@/core/room/decide-controls";
import { type RoomState, timeLeft } from "@/core/room/state";
import { useActions } from "./context";
import { useNow } from "./use-now";

const ControlsPanel = lazy(() => import("./controls-panel"));

function stage({ status, pausedAt, finalCall, phase }: RoomState): string {
  if (status !== "running") return status;
  return pausedAt ? "paused" : finalCall ? "final" : phase;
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
  mayAdjust?: boolean;
  tools?: ReactNode;
}

export function Header({ room, here, mayAdjust, tools }: Props): ReactNode {
  const t = useTranslations();
  const { seat, send } = useActions();
  const [adjusting, setAdjusting] = useState(false);
  const running = room.status === "running";
  const power = seat || mayAdjust ? controlPower(room, seat ?? "staff:") : "none";
  const done = seat !== undefined && room.finishers.includes(seat);
  const undecided = room.setup.board && !room.decision;
  const Title = seat ? "h1" : "h2";
  return (
    <header className="space-y-2 border-b px-4 py-3">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-1">
        <Title
          dir="auto"
          className="words min-w-0 flex-1 basis-56 font-semibold leading-snug sm:text-lg"
        >
          {room.setup.question}
        </Title>
        <div className="flex items-center gap-3">
          <span className="tag bg-tint text-accent">{t(`room.phase.${stage(room)}`)}</span>
          <Countdown room={room} />
        </div>
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1">
        <ul
          aria-label={t("room.people")}
          className="flex flex-wrap gap-x-3 gap-y-1 text-sm [@media(max-height:28rem)]:sr-only"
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
              onClick={() =>
                (done || !undecided || confirm(t("board.finishConfirm"))) &&
                send({ type: "finish", yes: !done })
              }
            >
              {t("board.finish")}
            </button>
          )}
          {tools}
        </div>
      </div>
      {adjusting && running && (
        <Suspense>
          <ControlsPanel
            room={room}
            byVote={power === "vote"}
            onClose={() => setAdjusting(false)}
          />
        </Suspense>
      )}
    </header>
  );
}
