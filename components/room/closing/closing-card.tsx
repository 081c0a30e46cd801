import { CircleCheck, Flag } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Reasons } from "@/components/room/board/standings";
import type { Names } from "@/components/room/parts/context";
import { chosenOptions, decisionCounts, holders, taking } from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import { KeepOutcome } from "./keep-outcome";
import { useLabels } from "./prompts";

export function ClosingCard({
  room,
  names,
  children,
}: {
  room: RoomState;
  names: Names;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslations();
  const labels = useLabels(room, room.setup.answer === "ranking" ? "\n" : undefined);
  const { decision, setup } = room;
  const chosen = chosenOptions(room);
  const undecided = setup.board && room.startedAt > 0;
  const confirmers = decision?.confirmedBy ?? [];
  const turned = confirmers.filter((seat) =>
    chosen.some((option) => option.stances[seat]?.stance === "object"),
  );
  const steadfast = confirmers.filter((seat) => !turned.includes(seat));
  const stood = (stance: "back" | "object") =>
    chosen
      .map((option) => ({
        option,
        seats: (stance === "back" ? holders : taking)(room, option, stance),
      }))
      .filter(({ option, seats }) =>
        seats.some((seat) => stance === "object" || option.stances[seat]?.reason),
      );
  return (
    <section aria-label={t("closing.ended")} className="card m-4 space-y-3 bg-page">
      <h2 className="flex items-center gap-2 font-semibold">
        {decision ? (
          <CircleCheck className="size-5 text-good" />
        ) : (
          <Flag className="size-5 text-soft" />
        )}
        {t(decision ? "closing.decided" : undecided ? "closing.noConsensus" : "closing.ended")}
      </h2>
      {decision && (
        <p dir="auto" className="words whitespace-pre-line font-semibold text-xl">
          {labels(decision.options)}
        </p>
      )}
      <div className="hint">
        {decision && <p>{t("board.count", decisionCounts(room))}</p>}
        {steadfast.length > 0 && (
          <p>{t("closing.confirmedBy", { names: names.list(steadfast) })}</p>
        )}
        {turned.length > 0 && <p>{t("closing.turned", { names: names.list(turned) })}</p>}
        {!decision && (
          <p>
            {t(
              `closing.${undecided ? "noConsensusHint" : room.startedAt ? "thanks" : "neverBegan"}`,
            )}
          </p>
        )}
      </div>
      {(
        [
          ["back", "reasons"],
          ["object", "objections"],
        ] as const
      ).map(
        ([stance, title]) =>
          stood(stance).length > 0 && (
            <div key={stance} className="space-y-1 text-sm">
              <h3 className="font-medium">{t(`closing.${title}`)}</h3>
              {stood(stance).map(({ option, seats }) => (
                <div key={option.id} className="space-y-1">
                  {chosen.length > 1 && <p className="text-soft">{option.label}</p>}
                  {stance === "object" && (
                    <p className="text-bad">
                      {t("board.objectedBy", { names: names.list(seats) })}
                    </p>
                  )}
                  <Reasons room={room} stances={option.stances} names={names} seats={seats} />
                </div>
              ))}
            </div>
          ),
      )}
      <KeepOutcome room={room} names={names} />
      {children}
    </section>
  );
}
