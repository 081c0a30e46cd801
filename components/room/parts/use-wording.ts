import { useTranslations } from "next-intl";
import type { RoomState } from "@/core/room/state";
import { barOn, phraseAt, shownText } from "@/core/room/words";

/** Gives the label with this number, or says why it cannot be read. */
export function useWording(room: RoomState): (labelSeq: number) => string {
  const t = useTranslations("board");
  return (labelSeq) => {
    const phrase = phraseAt(room, labelSeq);
    return shownText(room, labelSeq) ?? t((phrase && barOn(phrase)) ?? "erased");
  };
}
