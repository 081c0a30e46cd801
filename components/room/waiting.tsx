import { Users } from "lucide-react";
import { useTranslations } from "next-intl";
import { createContext, type ReactNode, use } from "react";
import { personAt, present, type RoomState } from "@/core/room/state";
import { useActions } from "./parts/context";

/** What a study has to say about the wait. */
export const WaitingNote = createContext<ReactNode>(null);

export function Waiting({ room }: { room: RoomState }): ReactNode {
  const t = useTranslations("room");
  const { seat, send } = useActions();
  const me = personAt(room, seat ?? "");
  const reading = room.setup.reading ? present(room).filter(({ hasRead }) => !hasRead).length : 0;
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-2 p-6 text-center">
      <Users className="size-8 text-accent" />
      <p role="status" className="font-semibold text-lg">
        {t("waiting", { here: present(room).length, expected: room.setup.expected })}
      </p>
      <p className="hint">
        {reading > 0
          ? t("stillReading", { count: reading })
          : t(room.locked ? "waitingLocked" : "waitingHint")}
      </p>
      {use(WaitingNote)}
      {me && <p className="hint">{t("youAre", { name: me.name })}</p>}
      {me?.host && (
        <button
          type="button"
          className="btn btn-primary mt-2"
          onClick={() => send({ type: "start" })}
        >
          {t("start")}
        </button>
      )}
    </div>
  );
}
