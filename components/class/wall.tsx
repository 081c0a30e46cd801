"use client";

import { EyeOff, FileText, Maximize } from "lucide-react";
import { useTranslations } from "next-intl";
import { type CSSProperties, type ReactNode, useEffect, useState } from "react";
import { Qr } from "@/components/ui/qr";
import { serverIsUp } from "@/components/ui/server-is-up";
import { networkOf } from "@/core/basics/network";
import { shortTime } from "@/core/basics/text";
import type { Wall } from "@/core/contract/class";
import type { LastRound } from "@/core/contract/last-round";
import { useBlanking } from "./blanking";
import { ClassCode, type ClassLink } from "./class-code";
import { stageColours, WallTile } from "./wall-tile";
import { WallTotals } from "./wall-totals";
import { WallVote } from "./wall-vote";

interface Props {
  wall: Wall;
  /** The participants' link, while it lets people in. */
  link?: ClassLink;
  study: string;
  simulated: boolean;
  lastRound?: LastRound;
}

/** With more rooms than this, a tile keeps only its number, its phase and its option. */
const crowdedFrom = 24;
const staleAfterSec = 8;

/** Counts the seconds since this wall was drawn, and notices if the server has gone. */
function useAge(wall: Wall): { ageMs: number; offline: boolean } {
  const [age, setAge] = useState({ of: wall, seconds: 0, offline: false });
  useEffect(() => {
    let seconds = 0;
    const timer = setInterval(async () => {
      seconds++;
      const offline = seconds >= staleAfterSec && !(await serverIsUp());
      setAge({ of: wall, seconds, offline });
    }, 1_000);
    return () => clearInterval(timer);
  }, [wall]);
  return age.of === wall
    ? { ageMs: age.seconds * 1000, offline: age.offline }
    : { ageMs: 0, offline: false };
}

function Joining({ wall, link }: Pick<Props, "wall" | "link">): ReactNode {
  const t = useTranslations("wall");
  const network = link && networkOf(link.url);
  return (
    <div className="flex min-h-0 flex-1 flex-col items-center justify-center gap-[1.5em] md:flex-row">
      {link && <Qr url={link.url} className="size-[min(84dvh,88vw)] md:size-[min(84dvh,52vw)]" />}
      <div className="min-w-0 space-y-[0.8em] text-center md:flex-1 md:text-start">
        <h1 dir="auto" className="words line-clamp-4 font-bold text-[2em] leading-tight">
          {wall.title}
        </h1>
        {link && (
          <ClassCode
            link={link}
            words={{ goTo: t("scan"), type: t("type") }}
            className="text-[1.3em]"
          />
        )}
        {(network === "local" || network === "this-computer") && (
          <p className="font-medium text-warn">{t(`network.${network}`)}</p>
        )}
        <p role="status" className="font-bold text-[2em] text-accent">
          {t("joined", { count: wall.people })}
        </p>
      </div>
    </div>
  );
}

function Rooms({ wall, link, ageMs }: Pick<Props, "wall" | "link"> & { ageMs: number }): ReactNode {
  const t = useTranslations("wall");
  const { rooms, number, questions, question, people } = wall;
  const running = rooms.filter(({ stage }) => stage === "divergent" || stage === "convergent");
  // The middle room's, since a group of latecomers has a clock of its own.
  const usualLeftMs = running.map(({ leftMs }) => leftMs).sort((a, b) => a - b)[
    (running.length - 1) >> 1
  ];
  const counts = Object.entries(stageColours).flatMap(([stage, colours]) => {
    const count = rooms.filter((room) => (room.decided ? "decided" : room.stage) === stage).length;
    return count > 0 ? { stage, colours, count } : [];
  });
  // Tiles come out a little wider than tall on a wide screen.
  const rows = Math.max(1, Math.round(Math.sqrt(rooms.length * 0.6)));
  return (
    <>
      <header className="flex flex-wrap items-center gap-[1em] md:flex-nowrap">
        <div className="min-w-0 flex-1 basis-full space-y-[0.2em] md:basis-0">
          <h1 dir="auto" className="words line-clamp-2 font-bold text-[1.6em] leading-tight">
            {question ?? wall.title}
          </h1>
          <p className="flex flex-wrap items-center gap-x-[0.8em] gap-y-[0.2em] text-[0.85em] text-soft">
            {questions > 1 && number > 0 && <span>{t("question", { number, questions })}</span>}
            <span>{t("size", { people, rooms: rooms.length })}</span>
            {counts.map(({ stage, colours, count }) => (
              <span key={stage} className={`rounded-lg px-[0.4em] font-semibold ${colours}`}>
                {t(`stage.${stage}`)} {count}
              </span>
            ))}
          </p>
        </div>
        {usualLeftMs !== undefined && (
          <p role="timer" className="font-bold text-[2.6em] tabular-nums">
            {shortTime(usualLeftMs - ageMs)}
          </p>
        )}
        {link && (
          <>
            <ClassCode
              link={link}
              words={{ goTo: t("late"), type: t("type") }}
              className="max-w-[22em] text-end text-[0.6em] leading-tight"
            />
            <Qr url={link.url} className="size-[5em]" />
          </>
        )}
      </header>
      <ul
        aria-label={t("rooms")}
        style={{ "--columns": Math.max(1, Math.ceil(rooms.length / rows)) } as CSSProperties}
        className="grid min-h-0 flex-1 content-start gap-[0.3em] md:auto-rows-fr md:grid-cols-[repeat(var(--columns),minmax(0,1fr))]"
      >
        {rooms.map((room) => (
          <WallTile key={room.id} room={room} crowded={rooms.length > crowdedFrom} />
        ))}
      </ul>
      <WallTotals totals={wall.totals} />
    </>
  );
}

/** A class on a projector. Every size follows from the screen's, and on a wide one nothing scrolls. */
export function WallView({ wall, link, study, simulated, lastRound }: Props): ReactNode {
  const t = useTranslations("wall");
  const { ageMs, offline } = useAge(wall);
  const [blank, switchBlank] = useBlanking(study);
  if (blank)
    return (
      <main lang={wall.language}>
        <button
          type="button"
          className="flex h-dvh w-full items-end justify-end bg-black p-3 text-neutral-400 text-sm"
          onClick={switchBlank}
        >
          {t("unblank")}
        </button>
      </main>
    );
  return (
    <main
      lang={wall.language}
      className={`flex min-h-dvh flex-col gap-[0.5em] bg-page p-[0.8em] pb-1 text-[length:max(0.9rem,min(1.6vw,2.9dvh))] md:h-dvh ${blank === undefined ? "invisible" : ""}`}
    >
      {lastRound && wall.stage !== "discussing" ? (
        <WallVote round={lastRound} />
      ) : wall.stage === "arriving" ? (
        <Joining wall={wall} link={link} />
      ) : (
        <Rooms wall={wall} link={link} ageMs={ageMs} />
      )}
      <footer className="flex flex-wrap items-center justify-end gap-2">
        <p role="status" className="me-auto font-semibold text-[0.8em] text-warn">
          {offline ? t("offline") : simulated && t("simulated")}
        </p>
        {(wall.stage === "over" || wall.stage === "between") && (
          <a href={`/wall/${study}/report`} className="btn">
            <FileText /> {t("report")}
          </a>
        )}
        <button type="button" className="btn btn-quiet" aria-keyshortcuts="B" onClick={switchBlank}>
          <EyeOff /> {t("blank")}
        </button>
        <button
          type="button"
          className="btn btn-quiet [:fullscreen_&]:hidden"
          onClick={() => document.documentElement.requestFullscreen?.().catch(() => undefined)}
        >
          <Maximize /> {t("fullScreen")}
        </button>
      </footer>
    </main>
  );
}
