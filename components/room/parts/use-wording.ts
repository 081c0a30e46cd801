import { useTranslations } from "next-intl";
import { phraseText } from "@/core/room/notice-text";
import type { RoomState } from "@/core/room/state";

/** Gives the label with this number, or says why it cannot be read. */
export function useWording(room: RoomState): (labelSeq: number) => string {
  const ui = useTranslations();
  return (labelSeq) => phraseText({ room, ui }, labelSeq);
}
