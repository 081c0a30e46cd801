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

interface Props {
  room: WallRoom;
  crowded: boolean;
}

/** How many confirmed the decision, or how the options stand. It needs none of their words. */
function Standing({ room: { decided, leading, stage, people }, crowded }: Props): ReactNode {
  const t = useTranslations("wall");
  const state = leading && { ...leading, people, ended: String(stage === "closed") };
  const text = decided
    ? t(crowded ? "confirmedBriefly" : "confirmed", decided)
    : state && t(crowded ? "leadingBriefly" : state.options > 1 ? "tied" : "leading", state);
  return (
    text && (
      <p className={`shrink-0 text-balance text-[0.65em] ${crowded ? "truncate" : "line-clamp-2"}`}>
        {text}
      </p>
    )
  );
}

/** Its type grows with the tile, so that four rooms fill a screen as well as sixty do. */
export function WallTile({ room, crowded }: Props): ReactNode {
  const t = useTranslations("wall");
  const { number, decided, answer, posts, options } = room;
  const stage = decided ? "decided" : room.stage;
  const [usual, long] = crowded
    ? ["line-clamp-2 text-[0.85em]", "line-clamp-2 text-[0.72em]"]
    : ["line-clamp-2", "line-clamp-3 text-[0.8em]"];
  const lines = (answer?.length ?? 0) > (crowded ? 20 : 36) ? long : usual;
  return (
    <li
      className={`min-h-28 overflow-hidden rounded-xl border-2 border-current/30 [container-type:size] md:min-h-0 ${stageColours[stage]}`}
    >
      <div
        className={`flex h-full flex-col gap-[0.15em] p-[0.4em] leading-tight ${crowded ? "text-[length:min(12.5cqw,19cqh)]" : "text-[length:min(8.5cqw,14cqh)]"}`}
      >
        <p className="flex items-center justify-between gap-[0.4em] whitespace-nowrap font-semibold text-[0.8em]">
          <span className="font-bold text-ink">{crowded ? number : t("group", { number })}</span>
          <span className="flex min-w-0 items-center gap-[0.25em]">
            {decided && <CircleCheck className="size-[1em] shrink-0" />}
            <span className="truncate">{t(`stage.${stage}`)}</span>
          </span>
        </p>
        <p
          dir="auto"
          className={`words my-auto ${answer ? `${lines} font-semibold text-ink` : "line-clamp-2 text-[0.8em] text-soft"}`}
        >
          {answer ?? (stage === "closed" ? t("noDecision") : t("progress", { posts, options }))}
        </p>
        <Standing room={room} crowded={crowded} />
      </div>
    </li>
  );
}
