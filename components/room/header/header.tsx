import { Lock, SlidersHorizontal, Timer, Users } from "lucide-react";
import { useTranslations } from "next-intl";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { AskGoRound } from "@/components/room/go-rounds/ask-go-round";
import { useActions } from "@/components/room/parts/context";
import { useClock } from "@/components/room/parts/use-clock";
import { useNow } from "@/components/room/parts/use-now";
import { Alert } from "@/components/ui/alert";
import { Contained } from "@/components/ui/contained";
import { controlPower } from "@/core/room/decide-controls";
import { nameOf, type RoomState, timeLeft } from "@/core/room/state";
import { isOnline, People } from "./people";
import { Question } from "./question";

const ControlsPanel = lazy(() => import("@/components/room/controls-panel"));

function stage({ status, pausedAt, finalCall, phase, setup }: RoomState): string {
  if (status !== "running") return status;
  if (pausedAt) return "paused";
  if (setup.phasesHidden) return "running";
  return finalCall ? "final" : phase === "divergent" && setup.options ? "exploring" : phase;
}

function Countdown({ room }: { room: RoomState }): ReactNode {
  const t = useTranslations("room");
  const clock = useClock();
  const left = timeLeft(room, useNow(useActions().now));
  return (
    <span
      className={`inline-flex items-center gap-1 whitespace-nowrap font-semibold @max-xl:text-sm tabular-nums ${room.finalCall && !room.closed ? "text-warn" : ""}`}
    >
      <Timer className="size-4" />
      <span role="timer" aria-label={t("timeLeft")} suppressHydrationWarning>
        {clock(left)}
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
  const [listing, setListing] = useState(false);
  const people = room.people.filter(({ attendance }) => attendance !== "removed");
  const online = people.filter((person) => isOnline(person, here, seat)).length;
  const running = room.status === "running";
  const power = seat || maySteer ? controlPower(room, seat ?? "staff:") : "none";
  const done = seat !== undefined && room.finishers.includes(seat);
  const undecided = room.setup.board && !room.decision;
  const warning = `${t("board.finishConfirm")}${room.setup.rewarded ? `\n\n${t("board.rewarded")}` : ""}`;
  return (
    <header className="space-y-0.5 border-b px-3 py-1 @xl:space-y-2 @xl:px-4 @xl:py-3">
      <div className="flex items-start justify-between gap-x-2 @xl:gap-x-4">
        <Question text={room.setup.question} />
        <div className="flex shrink-0 flex-col-reverse items-end @xl:flex-row @xl:items-center @xl:gap-3">
          {room.locked && !room.closed && (
            <span className="tag @max-xl:py-0">
              <Lock className="size-3" /> {t("room.locked")}
            </span>
          )}
          <span className="tag @max-xl:py-0 bg-tint text-accent">
            {t(`room.phase.${stage(room)}`)}
          </span>
          {room.status !== "waiting" && <Countdown room={room} />}
        </div>
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-1 @xl:gap-x-4 gap-y-1">
        <button
          type="button"
          aria-label={t("room.showPeople", { count: online })}
          aria-expanded={listing}
          className="btn btn-quiet btn-small -ms-2 min-w-0 @xl:hidden"
          onClick={() => setListing(!listing)}
        >
          <Users /> {online < people.length ? `${online}/${people.length}` : online}
          {seat && <span className="max-w-20 truncate">· {nameOf(room, seat)}</span>}
        </button>
        <People people={people} here={here} unfolded={listing} />
        <div className="flex flex-wrap gap-1">
          {(seat || maySteer) && <AskGoRound room={room} />}
          {running && power !== "none" && (
            <button type="button" className="btn btn-small" onClick={() => setAdjusting(true)}>
              <SlidersHorizontal /> <span className="@max-xl:sr-only">{t("controls.open")}</span>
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
