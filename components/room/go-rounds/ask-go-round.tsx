import { MessageCircleQuestionMark } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { AgentAvatar } from "@/components/room/parts/avatar";
import { useActions } from "@/components/room/parts/context";
import { Dialog } from "@/components/ui/dialog";
import { askingHats } from "@/core/room/events";
import { hatsOnOffer } from "@/core/room/go-rounds";
import { nameOf, type RoomState } from "@/core/room/state";

/** Lets anyone have the facilitator put one hat's question to the whole group. */
export function AskGoRound({ room }: { room: RoomState }): ReactNode {
  const t = useTranslations("goRound");
  const { send, now } = useActions();
  const [open, setOpen] = useState(false);
  const available = hatsOnOffer(room, now());
  if (available.length === 0) {
    if (open) setOpen(false);
    return null;
  }
  return (
    <>
      <button type="button" className="btn btn-small" onClick={() => setOpen(true)}>
        <MessageCircleQuestionMark /> <span className="@max-xl:sr-only">{t("ask")}</span>
      </button>
      {open && (
        <Dialog title={t("ask")} closeLabel={t("close")} onClose={() => setOpen(false)}>
          <p className="hint mb-3">{t("about")}</p>
          <div className="space-y-1">
            {askingHats
              .filter((hat) => available.includes(hat))
              .map((hat) => (
                <button
                  key={hat}
                  type="button"
                  className="btn h-auto w-full justify-start whitespace-normal py-2 text-start"
                  onClick={() => {
                    send({ type: "ask-go-round", hat });
                    setOpen(false);
                  }}
                >
                  <AgentAvatar agent={hat} />
                  <span>
                    {nameOf(room, hat)}
                    <span className="block font-normal text-soft text-xs">{t(`hats.${hat}`)}</span>
                  </span>
                </button>
              ))}
          </div>
        </Dialog>
      )}
    </>
  );
}
