import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Names } from "@/components/room/parts/context";
import { HidePhrase } from "@/components/room/parts/hide-phrase";
import { useWording } from "@/components/room/parts/use-wording";
import { holders, mergedWith, taking } from "@/core/room/board";
import {
  type Option,
  personAt,
  present,
  type RoomState,
  type TakenStance,
} from "@/core/room/state";
import { shownText } from "@/core/room/words";
import { RestoreOption } from "./option-tools";

interface Props {
  room: RoomState;
  option: Option;
  names: Names;
}

interface ReasonProps extends Omit<Props, "option"> {
  stances: Record<string, TakenStance>;
  seats: string[];
}

export function Reasons({ room, stances, names, seats }: ReasonProps): ReactNode {
  return seats.map((seat) => {
    const seq = stances[seat]?.reasonSeq;
    const reason = shownText(room, seq);
    return (
      reason && (
        <p key={seat} className="words border-s-2 ps-2">
          <span className="font-medium">{names.of(seat)}:</span> <bdi>{reason}</bdi>{" "}
          <HidePhrase room={room} seq={seq} />
        </p>
      )
    );
  });
}

function Sides({ room, option, names }: Props): ReactNode {
  const t = useTranslations("board");
  return (["back", "object"] as const).map((stance) => {
    const seats = holders(room, option, stance);
    return (
      seats.length > 0 && (
        <div key={stance} className="space-y-1">
          <p className={stance === "back" ? "text-good" : "text-bad"}>
            {t(stance === "back" ? "backedBy" : "objectedBy", { names: names.list(seats) })}
          </p>
          <Reasons room={room} stances={option.stances} names={names} seats={seats} />
        </div>
      )
    );
  });
}

function OnEarlierWording({ room, option: { earlier = {} }, names }: Props): ReactNode {
  const t = useTranslations("board.earlier");
  const wording = useWording(room);
  return Object.entries(earlier)
    .filter(([seat]) => personAt(room, seat)?.attendance !== "removed")
    .map(([seat, { stance, labelSeq }]) => (
      <div key={seat} className="space-y-1 text-soft">
        <p className="words">{t(stance, { name: names.of(seat), option: wording(labelSeq) })}</p>
        <Reasons room={room} stances={earlier} names={names} seats={[seat]} />
      </div>
    ));
}

const colours = { back: "bg-good", none: "bg-line", object: "bg-bad" } as const;

/** Who stands where: a bar with a piece for each person, then the same in words. */
export function Standings({ room, option, names }: Props): ReactNode {
  const t = useTranslations("board");
  const wording = useWording(room);
  const confirmers = room.decision?.options.includes(option.id) ? room.decision.confirmedBy : [];
  const stanceOf = (seat: string): string =>
    option.stances[seat]?.stance ?? (confirmers.includes(seat) ? "back" : "none");
  const seatsWith = (stance: string): string[] =>
    stance === "object"
      ? taking(room, option, stance)
      : present(room)
          .map(({ seat }) => seat)
          .filter((seat) => stanceOf(seat) === stance);
  const undecided = seatsWith("none").filter((seat) => !option.earlier?.[seat]);
  return (
    <div className="space-y-1 text-xs">
      <div aria-hidden="true" className="flex h-1.5 gap-0.5 overflow-hidden rounded-full">
        {Object.entries(colours).flatMap(([stance, colour]) =>
          seatsWith(stance).map((seat) => (
            <span key={seat} title={names.of(seat)} className={`flex-1 ${colour}`} />
          )),
        )}
      </div>
      {confirmers.length > 0 && (
        <p className="text-good">{t("confirmedBy", { names: names.list(confirmers) })}</p>
      )}
      <Sides room={room} option={option} names={names} />
      {undecided.length > 0 && undecided.length < present(room).length && (
        <p className="text-soft">{t("undecided", { names: names.list(undecided) })}</p>
      )}
      <OnEarlierWording room={room} option={option} names={names} />
      {mergedWith(room, option).map((merged) => (
        <div key={merged.id} className="space-y-1 rounded-md bg-sunken p-2">
          <p className="words flex items-center justify-between gap-2">
            {t("merged", { option: wording(merged.labelSeq) })}
            <RestoreOption room={room} option={merged} />
          </p>
          <Sides room={room} option={merged} names={names} />
        </div>
      ))}
    </div>
  );
}
