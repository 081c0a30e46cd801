import { CircleCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { RoomStage, WallRoom } from "@/core/contract/class";

export const stageColours: Record<RoomStage | "decided", string> = {
  waiting: "bg-surface text-soft",
  divergent: "bg-tint text-accent",
  convergent: "bg-warn-tint text-warn",
  paused: "bg-surface text-soft",
  closed: "bg-sunken text-soft",
  decided: "bg-good-tint text-good",
};

/** Its type grows with the tile, so that four rooms fill a screen as well as sixty do. */
export function WallTile({ room, crowded }: { room: WallRoom; crowded: boolean }): ReactNode {
  const t = useTranslations();
  const { number, stage, decision, leading, people, posts } = room;
  const label = decision ?? leading?.label;
  const [usual, long] = crowded
    ? ["line-clamp-2", "line-clamp-3 text-[0.72em]"]
    : ["line-clamp-3", "line-clamp-4 text-[0.8em]"];
  const lines = (label?.length ?? 0) > (crowded ? 20 : 40) ? long : usual;
  return (
    <li
      className={`min-h-28 overflow-hidden rounded-xl border-2 border-current/30 [container-type:size] md:min-h-0 ${stageColours[decision ? "decided" : stage]}`}
    >
      <div
        className={`flex h-full flex-col gap-[0.15em] p-[0.4em] leading-tight ${crowded ? "text-[length:min(12.5cqw,21cqh)]" : "text-[length:min(8.5cqw,14cqh)]"}`}
      >
        <p className="flex items-center justify-between gap-[0.4em] whitespace-nowrap font-semibold text-[0.8em]">
          <span className="font-bold text-ink">
            {crowded ? number : t("wall.group", { number })}
          </span>
          <span className="flex min-w-0 items-center gap-[0.25em]">
            {decision && <CircleCheck className="size-[1em] shrink-0" />}
            <span className="truncate">{t(`wall.stage.${decision ? "decided" : stage}`)}</span>
          </span>
        </p>
        <p
          dir="auto"
          className={`words my-auto ${lines} ${label ? "font-semibold text-ink" : "text-[0.8em] text-soft"}`}
        >
          {label ?? (stage === "closed" ? t("wall.noDecision") : t("wall.posts", { count: posts }))}
        </p>
        {!crowded && !decision && leading && (
          <p className="truncate text-[0.65em]">
            {t(stage === "closed" ? "wall.led" : "wall.leading", {
              backers: leading.backers,
              people,
            })}
          </p>
        )}
      </div>
    </li>
  );
}
