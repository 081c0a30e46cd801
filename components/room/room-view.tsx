import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { RoomClient, Snapshot } from "@/components/sync/room-client";
import { Alert } from "@/components/ui/alert";
import { limits } from "@/core/basics/limits";
import { firstChars } from "@/core/basics/text";
import { openGoRound } from "@/core/room/go-rounds";
import type { Post } from "@/core/room/state";
import { isReadable, postAt } from "@/core/room/state";
import { shownText } from "@/core/room/words";
import type { TaskView } from "@/core/study/task";
import { Board } from "./board/board";
import { Announcer } from "./chat/announcer";
import { Composer, type ComposerHandle } from "./chat/composer";
import { Offer } from "./chat/offer";
import { type ListHandle, PostList } from "./chat/post-list";
import { ClosingCard } from "./closing/closing-card";
import { Prompts, promptsId } from "./closing/prompts";
import { GoRoundCard } from "./go-rounds/go-round-card";
import { Header } from "./header/header";
import { type Pane, Tabs } from "./header/tabs";
import { HideDialog } from "./hide-dialog";
import { ActionsContext, type RoomActions, useNames } from "./parts/context";
import { Refusals, usePassingRefusals } from "./parts/refusals";
import { useSingleClick } from "./parts/use-single-click";
import { MaterialPanel } from "./task/material-panel";
import { Waiting } from "./waiting";

/** What a study or the console adds to a room. */
export interface Extras {
  task?: TaskView;
  tools?: ReactNode;
  /** Shown on the closing card. */
  onward?: ReactNode;
  /** Says where someone can have their words erased. */
  aboutData?: ReactNode;
  onReport?(post: Post): void;
  /** For staff. */
  mayHide?: boolean;
  onClear?(seq: number): void;
  maySteer?: boolean;
  footer?: ReactNode;
}

interface Props extends Extras {
  snapshot: Snapshot;
  client: Pick<RoomClient, "send" | "now" | "typed" | "discard">;
  seat?: string;
}

export function RoomView({
  snapshot,
  client,
  seat,
  task,
  onReport,
  mayHide,
  maySteer,
  onClear,
  ...slots
}: Props): ReactNode {
  const t = useTranslations("room");
  const { room, outbox, link } = snapshot;
  const names = useNames(room);
  const [tab, setTab] = useState<Pane>("chat");
  const singleClick = useSingleClick();
  usePassingRefusals(snapshot, client.discard);
  const [source, setSource] = useState<{ post: number; text: string }>();
  const [hiding, setHiding] = useState<number>();
  const [parentSeq, setParentSeq] = useState<number>();
  const parent = postAt(room, parentSeq);
  const composer = useRef<ComposerHandle>(null);
  const list = useRef<ListHandle>(null);
  const actions = useMemo(
    (): RoomActions => ({
      seat,
      hide: mayHide ? setHiding : undefined,
      maySteer,
      clear: onClear,
      send: client.send,
      now: client.now,
      report: onReport,
      reply: (post) => {
        setParentSeq(post.seq);
        composer.current?.focus();
      },
      addOption: ({ seq, text = "" }) => {
        setSource({ post: seq, text: firstChars(text.replace(/\s+/g, " "), limits.optionChars) });
        setTab("board");
      },
      jumpTo: (seq) => {
        setTab("chat");
        list.current?.jumpTo(seq);
      },
    }),
    [client, seat, onReport, mayHide, maySteer, onClear],
  );
  const goRound = openGoRound(room);
  const unsent = outbox.flatMap(({ command, refusal }) => (refusal ? [] : command));
  // The closing card is in the chat, which a phone may have hidden.
  useEffect(() => {
    if (room.closed) setTab("chat");
  }, [room.closed]);
  // A card that has gone takes the focus with it. On a phone, focusing would raise the keyboard.
  const goRoundsOver = room.goRounds.filter(({ closed }) => closed).length;
  useEffect(() => {
    const isLost =
      document.activeElement === document.body && matchMedia("(pointer: fine)").matches;
    if (goRoundsOver > 0 && isLost) composer.current?.focus();
  }, [goRoundsOver]);
  const sourceGone = source !== undefined && shownText(room, source.post) === undefined;
  const typists = snapshot.typing.filter((typist) => typist !== seat);
  const hasBoard = room.setup.board && room.status !== "waiting";
  const panes: Pane[] = [
    ...(task ? ["material" as const] : []),
    "chat",
    ...(hasBoard ? ["board" as const] : []),
  ];
  // Three panes side by side need a wider screen than two.
  const [besideOthers, narrowOnly] = task
    ? ["hidden @5xl:flex", "@5xl:hidden"]
    : ["hidden @3xl:flex", "@3xl:hidden"];
  const shown = (pane: Pane): string =>
    tab === pane || panes.length === 1 ? "flex" : besideOthers;

  return (
    <ActionsContext value={actions}>
      <div
        className="@container flex h-full min-h-72 flex-col bg-surface"
        data-link={link}
        onClickCapture={singleClick}
      >
        {seat && !room.closed && (
          <button
            type="button"
            className="btn not-focus:sr-only"
            onClick={() => composer.current?.focus()}
          >
            {t("skip")}
          </button>
        )}
        <Header
          room={room}
          here={link === "online" && !room.setup.inSlack ? snapshot.here : undefined}
          tools={slots.tools}
        />
        {panes.length > 1 && (
          <div className={narrowOnly}>
            <Tabs room={room} names={names} panes={panes} tab={tab} onTab={setTab} />
          </div>
        )}
        {link !== "online" && link !== "connecting" && (
          <div className="p-2">
            <Alert tone={link === "offline" ? "warn" : "bad"}>
              {t(link === "offline" ? link : "noAccess")}
            </Alert>
          </div>
        )}
        <Prompts room={room} names={names} />
        <div className="flex min-h-0 flex-1">
          {task && (
            <div
              className={`min-w-0 flex-1 flex-col bg-page @5xl:w-[30%] @5xl:flex-none @5xl:border-e ${shown("material")}`}
            >
              <MaterialPanel task={task} />
            </div>
          )}
          <div className={`min-w-0 flex-1 flex-col ${shown("chat")}`}>
            <PostList ref={list} room={room} outbox={outbox} names={names} note={slots.aboutData}>
              {room.status === "waiting" && <Waiting room={room} />}
              {room.closed && (
                <ClosingCard room={room} names={names}>
                  {slots.onward}
                </ClosingCard>
              )}
            </PostList>
            <p className="h-5 truncate px-4 text-soft text-xs">
              {link === "connecting" && t("connecting")}
              {typists.length > 0 &&
                t("typing", { count: typists.length, names: names.list(typists) })}
            </p>
            <Refusals
              snapshot={snapshot}
              onDiscard={client.discard}
              onEdit={(text) => composer.current?.restore(text)}
            />
            {goRound && (
              <GoRoundCard
                key={goRound.id}
                room={room}
                goRound={goRound}
                names={names}
                unsent={unsent}
                onUnsent={(text) => composer.current?.restore(text)}
              />
            )}
            {snapshot.offer && !goRound && <Offer room={room} offer={snapshot.offer} />}
            {seat && room.motion && (
              <button
                type="button"
                className="btn mx-3 not-focus:sr-only"
                onClick={() => document.getElementById(promptsId)?.querySelector("button")?.focus()}
              >
                {t("skipToVote")}
              </button>
            )}
            {seat && (
              <Composer
                ref={composer}
                status={room.pausedAt ? "waiting" : room.status}
                names={names}
                parent={parent && isReadable(parent) ? parent : undefined}
                setParent={setParentSeq}
                onType={client.typed}
              />
            )}
            {slots.footer}
          </div>
          {hasBoard && (
            <div
              className={`min-w-0 flex-1 flex-col bg-page ${task ? "@5xl:w-80 @5xl:flex-none @5xl:border-s" : "@3xl:w-80 @3xl:flex-none @3xl:border-s"} ${shown("board")}`}
            >
              <Board
                // A label that is being copied from a post goes when that post is hidden.
                key={sourceGone ? "emptied" : "board"}
                room={room}
                names={names}
                source={sourceGone ? undefined : source}
                unsent={unsent}
                onAdded={() => setSource(undefined)}
              />
              <div className={narrowOnly}>
                {tab === "board" && <Refusals snapshot={snapshot} onDiscard={client.discard} />}
              </div>
            </div>
          )}
        </div>
        {seat && <Announcer room={room} names={names} />}
      </div>
      {hiding && (
        <HideDialog
          key={hiding}
          room={room}
          target={hiding}
          send={client.send}
          onClose={() => setHiding(undefined)}
        />
      )}
    </ActionsContext>
  );
}
