import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useActions } from "@/components/room/parts/context";
import { acceptance, type NumberedOffer } from "@/core/room/offers";
import type { RoomState } from "@/core/room/state";

/** One tap that puts what this person has said on the board. Nobody else sees it. */
export function Offer({ room, offer }: { room: RoomState; offer: NumberedOffer }): ReactNode {
  const t = useTranslations("offer");
  const { send } = useActions();
  const key = `answered offer ${offer.seat}`;
  const [answered, setAnswered] = useState(() => Number(sessionStorage.getItem(key)));
  const accepted = acceptance(room, offer);
  if (!accepted || answered === offer.seq || room.pausedAt) return null;
  const putAway = (): void => {
    sessionStorage.setItem(key, String(offer.seq));
    setAnswered(offer.seq);
  };
  const kind = offer.words ? "add" : "back";
  return (
    <aside
      aria-label={t("title")}
      className="mx-3 mb-2 flex items-center gap-2 rounded-lg bg-tint py-1 ps-3 pe-1 text-sm"
    >
      <p className="words min-w-0 flex-1">
        <span className="line-clamp-2">{t(`${kind}Question`, { label: accepted.label })}</span>
        <span className="block text-soft text-xs">{t("title")}</span>
      </p>
      <button
        type="button"
        className="btn btn-small shrink-0"
        onClick={() => {
          send(accepted.command);
          putAway();
        }}
      >
        {t(kind)}
      </button>
      <button
        type="button"
        className="btn btn-quiet btn-small"
        aria-label={t("dismiss")}
        onClick={putAway}
      >
        <X />
      </button>
    </aside>
  );
}
