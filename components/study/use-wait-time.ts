import { useTranslations } from "next-intl";
import { clockTime } from "@/core/basics/text";

/** Puts a wait into words: as a clock does if it is under an hour, and otherwise in hours or days. */
export function useWaitTime(): (ms: number) => string {
  const t = useTranslations("study.wait");
  return (ms) => {
    if (ms < 3_600_000) return clockTime(ms);
    const minutes = Math.floor(ms / 60_000);
    const hours = Math.floor(minutes / 60);
    return hours < 24
      ? t("hours", { hours, minutes: minutes % 60 })
      : t("days", { days: Math.floor(hours / 24), hours: hours % 24 });
  };
}
