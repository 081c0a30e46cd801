import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { chosenOptions, rankedOptions, taking } from "@/core/room/board";
import { isReadable, type RoomState } from "@/core/room/state";

const optionsShown = 3;
const postsShown = 2;

/** What someone missed, if they came into a running room or back to it, until they join in. It is read from the room, by no model. */
export function CatchUp({ room, seat }: { room: RoomState; seat: string }): ReactNode {
  const t = useTranslations("study.catchUp");
  const [dismissed, dismiss] = useState(0);
  const comings = room.notices.filter((event) => "seat" in event && event.seat === seat);
  const [came, went] = [comings.at(-1), comings.at(-2)];
  if (!came || came.seq === dismissed || room.status !== "running") return null;
  const posts = room.posts.filter(({ kind }) => kind === "person");
  const missed = posts.filter(({ seq }) => seq > (went?.seq ?? 0) && seq < came.seq);
  const hasJoinedIn = posts.some(({ by, seq }) => by === seat && seq > came.seq);
  const options = rankedOptions(room).filter(({ label }) => label);
  if (hasJoinedIn || missed.length === 0) return null;
  const lines = room.decision ? chosenOptions(room) : options.length > 0 ? options : undefined;
  return (
    <section
      aria-label={t("title")}
      className="flex items-start gap-3 border-b bg-tint px-4 py-2 text-sm"
    >
      <div className="min-w-0 flex-1">
        <p>
          <strong>{t("title")}.</strong> {t("missed", { posts: missed.length })}{" "}
          {t(room.decision ? "decided" : lines ? "options" : "latest")}
        </p>
        <ul className="list-inside list-disc">
          {lines?.slice(0, optionsShown).map((option) => (
            <li key={option.id} className="truncate">
              <bdi className="font-medium">{option.label}</bdi>{" "}
              {t("backing", {
                back: taking(room, option, "back").length,
                object: taking(room, option, "object").length,
              })}
            </li>
          )) ??
            missed
              .filter(isReadable)
              .slice(-postsShown)
              .map(({ seq, text }) => (
                <li key={seq} className="truncate">
                  <bdi>{text}</bdi>
                </li>
              ))}
        </ul>
      </div>
      <button type="button" className="btn btn-small" onClick={() => dismiss(came.seq)}>
        {t("close")}
      </button>
    </section>
  );
}
