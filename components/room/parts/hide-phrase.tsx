import { EyeOff } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { RoomState } from "@/core/room/state";
import { shownText } from "@/core/room/words";
import { useActions } from "./context";

/** For staff: hides an option's label or a reason from the participants. */
export function HidePhrase({ room, seq }: { room: RoomState; seq?: number }): ReactNode {
  const t = useTranslations("board");
  const { hide } = useActions();
  const text = shownText(room, seq);
  if (!hide || !seq || !text) return null;
  return (
    <button
      type="button"
      aria-label={t("hide", { text })}
      title={t("hide", { text })}
      className="btn btn-quiet btn-small px-1 align-middle"
      onClick={() => hide(seq)}
    >
      <EyeOff />
    </button>
  );
}
