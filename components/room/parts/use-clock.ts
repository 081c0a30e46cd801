import { useTranslations } from "next-intl";
import { shortTime } from "@/core/basics/text";

/** `shortTime` in the room's language. */
export function useClock(): (ms: number) => string {
  const t = useTranslations("room");
  return (ms) => shortTime(ms, (hours, minutes) => t("longClock", { hours, minutes }));
}
