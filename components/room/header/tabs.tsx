import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { MissedPost, missedAmong } from "@/components/room/chat/missed-post";
import { TimeLeft } from "@/components/room/go-rounds/go-round-card";
import { type Names, useActions } from "@/components/room/parts/context";
import { openOptions } from "@/core/room/board";
import { openGoRound } from "@/core/room/go-rounds";
import { postAt, postsAfter, type RoomState } from "@/core/room/state";

export type Pane = "material" | "chat" | "board";

interface Props {
  room: RoomState;
  names: Names;
  panes: Pane[];
  tab: Pane;
  onTab(tab: Pane): void;
}

/** A phone shows one pane at a time, and says what is happening on the others. */
export function Tabs({ room, names, panes, tab, onTab }: Props): ReactNode {
  const t = useTranslations("room");
  const { seat = "", jumpTo } = useActions();
  const [readTo, setReadTo] = useState(room.seq);
  if (tab === "chat" && readTo !== room.seq) setReadTo(room.seq);
  const unread = postsAfter(room, readTo);
  const missed = missedAmong(room, unread, seat);
  const goRound = openGoRound(room);
  // A go-round's card is in the chat.
  const question = tab !== "chat" && goRound && !goRound.answers[seat] && postAt(room, goRound.id);
  const options = openOptions(room);
  const waiting = {
    material: 0,
    chat: unread.length,
    board: options.filter(({ earlier }) => earlier?.[seat]).length,
  };
  return (
    <div className="space-y-1 border-b px-1 py-0.5">
      <div className="flex gap-1">
        {panes.map((pane) => (
          <button
            key={pane}
            type="button"
            aria-pressed={tab === pane}
            className="btn btn-quiet min-h-8 flex-1"
            onClick={() => onTab(pane)}
          >
            {t(`${pane}Tab`, { count: options.length })}
            {waiting[pane] > 0 && (
              <span aria-hidden="true" className="tag rounded-full bg-accent py-0 text-on-accent">
                {waiting[pane]}
              </span>
            )}
          </button>
        ))}
      </div>
      {missed && <MissedPost post={missed} names={names} onOpen={() => jumpTo(missed.seq)} />}
      {question && (
        <MissedPost post={question} names={names} onOpen={() => onTab("chat")}>
          <TimeLeft room={room} goRound={goRound} />
        </MissedPost>
      )}
    </div>
  );
}
