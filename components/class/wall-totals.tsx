import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Wall } from "@/core/contract/class";

const totalsShown = 4;

/** The commonest answers, along the bottom of the wall. */
export function WallTotals({ totals }: Pick<Wall, "totals">): ReactNode {
  const t = useTranslations("wall");
  const last = totals[totalsShown - 1];
  const tiedWithLast = totals
    .slice(totalsShown)
    .filter(({ decided, leading }) => decided === last?.decided && leading === last.leading).length;
  return (
    <ol aria-label={t("totals")} className="grid gap-[0.5em] empty:hidden md:flex">
      {totals.slice(0, totalsShown).map(({ label, decided, leading, counts }) => (
        <li
          key={label}
          className="flex min-w-0 flex-1 items-center gap-[0.5em] rounded-xl border bg-surface px-[0.6em] py-[0.3em]"
        >
          <span className="font-bold text-[2em] text-accent tabular-nums leading-none">
            {decided + leading}
          </span>
          <span className="min-w-0 leading-tight">
            <bdi className="words line-clamp-2 font-semibold">{label}</bdi>
            <span className="block text-[0.7em] text-soft">{t("total", { decided, leading })}</span>
            {decided > 0 && (
              <span className="block text-[0.6em] text-soft">{t("confirmed", counts)}</span>
            )}
          </span>
        </li>
      ))}
      {tiedWithLast > 0 && (
        <li className="self-center text-[0.8em] text-soft md:max-w-[7em]">
          {t("moreTied", { count: tiedWithLast })}
        </li>
      )}
    </ol>
  );
}
