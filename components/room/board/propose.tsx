import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useActions, useNames } from "@/components/room/parts/context";
import { mayDisplaceMotion } from "@/core/room/board";
import { absentObjectors } from "@/core/room/objections";
import type { RoomState } from "@/core/room/state";

interface Props {
  room: RoomState;
  options: number[];
  children: ReactNode;
}

/** Puts these options to the group as its decision. */
export function Propose({ room, options, children }: Props): ReactNode {
  const t = useTranslations("board");
  const { seat = "", send } = useActions();
  const names = useNames(room);
  const replaces = room.motion && mayDisplaceMotion(room, seat);
  const objectors = absentObjectors(room, options).filter((other) => other !== seat);
  if (objectors.length > 0)
    return <p className="hint">{t("objectionStands", { names: names.list(objectors) })}</p>;
  return (
    <button
      type="button"
      className="btn btn-small w-full whitespace-normal"
      onClick={() =>
        (!replaces || confirm(t("replaceConfirm"))) &&
        send({ type: "move", options, seen: room.seq })
      }
    >
      {children}
    </button>
  );
}
