import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { type Names, useActions } from "@/components/room/parts/context";
import { shortenedTo } from "@/core/basics/text";
import { asShown } from "@/core/room/formatting";
import { noticeText } from "@/core/room/notice-text";
import { isReadable, postsAfter, type RoomState, speakerOf, timeLeft } from "@/core/room/state";

const everyMs = 3_000;
const warnAtMinutes = [5, 1];

/** Tells a screen reader what is new, gathered every few seconds so that a busy room does not flood it. */
export function Announcer({ room, names }: { room: RoomState; names: Names }): ReactNode {
  const t = useTranslations("room");
  const { seat, now } = useActions();
  const ui = useTranslations();
  const [said, setSaid] = useState("");
  const told = useRef({ seq: room.seq, left: timeLeft(room, now()), status: room.status });

  const gather = useEffectEvent(() => {
    const before = told.current;
    const left = timeLeft(room, now());
    told.current = { seq: room.seq, left, status: room.status };
    const posts = postsAfter(room, before.seq)
      .filter(isReadable)
      .filter(({ by }) => by !== seat)
      .map((post) => `${names.of(speakerOf(post))}: ${shortenedTo(asShown(post), 300)}`);
    const minutes = warnAtMinutes.findLast(
      (m) => left > 0 && left <= m * 60_000 && before.left > m * 60_000,
    );
    const news = [
      ...(room.status === before.status
        ? []
        : [
            t(`phase.${room.closed ? "closed" : room.setup.phasesHidden ? "running" : room.phase}`),
          ]),
      ...room.notices
        .filter(({ seq }) => seq > before.seq)
        .slice(-2)
        .map((event) => noticeText({ room, ui }, event, names.list))
        .filter(Boolean),
      ...(posts.length > 2
        ? [t("manyNew", { count: posts.length, latest: posts.at(-1) ?? "" })]
        : posts),
      ...(minutes ? [t("minutesLeft", { minutes })] : []),
    ];
    if (news.length > 0) setSaid(news.join(". "));
  });
  useEffect(() => {
    const timer = setInterval(() => gather(), everyMs);
    return () => clearInterval(timer);
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: what was last said may be what has just been hidden
  useEffect(() => setSaid(""), [room.lastBarSeq]);

  return (
    <p aria-live="polite" aria-atomic="true" className="sr-only" data-announcer>
      {said}
    </p>
  );
}
