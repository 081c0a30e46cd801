import { ArrowDown } from "lucide-react";
import { useTranslations } from "next-intl";
import {
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { type Names, useActions } from "@/components/room/parts/context";
import type { Outgoing } from "@/components/sync/outbox";
import { Contained } from "@/components/ui/contained";
import { openGoRound } from "@/core/room/go-rounds";
import { type Post, postAt, postIndex, type RoomState } from "@/core/room/state";
import { AnswerNote } from "./go-round-post";
import { MissedPost, missedAmong } from "./missed-post";
import { Notice } from "./notice";
import { PendingRow, PostRow } from "./post-row";

export interface ListHandle {
  jumpTo(seq: number): void;
}

interface Props {
  ref: Ref<ListHandle>;
  room: RoomState;
  outbox: Outgoing[];
  names: Names;
  /** Stands above the first post, and below the closing card once there is one. */
  note?: ReactNode;
  children: ReactNode;
}

/** Only the latest posts are in the page, so that a long room is as quick as a short one. */
const pageSize = 60;

const isAtEnd = (box: HTMLElement): boolean =>
  box.scrollHeight - box.scrollTop - box.clientHeight < 40;

export function PostList({ ref, room, outbox, names, note, children }: Props): ReactNode {
  const t = useTranslations();
  const { seat } = useActions();
  const scroller = useRef<HTMLDivElement>(null);
  /** Set while the reader is away from the end: the first post shown, and the count when they left. */
  const [reading, setReading] = useState<{ from: number; count: number }>();
  const [target, setTarget] = useState<{ seq: number }>();
  const keptFromBottom = useRef<number>(undefined);
  const { posts } = room;
  const { contact } = room.setup;
  const from = reading?.from ?? Math.max(0, posts.length - pageSize);
  const pending = outbox.filter(({ command, refusal }) => command.type === "post" && !refusal);
  const following = useRef(true);
  following.current = !reading;

  const jumpTo = (seq: number): void => {
    setReading({
      from: Math.min(from, Math.max(0, postIndex(room, seq) - 5)),
      count: posts.length,
    });
    setTarget({ seq });
  };
  useImperativeHandle(ref, () => ({ jumpTo }));

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a change of the address is of interest
  useEffect(() => {
    const follow = (): void => {
      const seq = /^#post-(\d+)$/.exec(location.hash)?.[1];
      if (seq) jumpTo(Number(seq));
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  // The jump must come before the next scroll event, which would pin the list to its end again.
  useLayoutEffect(() => {
    const post = target && document.getElementById(`post-${target.seq}`);
    post?.scrollIntoView({ block: "nearest" });
    post?.focus();
    // A post near the end needs no scrolling, and then no such event comes.
    if (post && isAtEnd(scroller.current as HTMLElement)) setReading(undefined);
  }, [target]);

  useEffect(() => {
    if (pending.length > 0) setReading(undefined);
  }, [pending.length]);

  // The closing card is at the end, and may hold the way on.
  const closed = Boolean(room.closed);
  const [wasClosed, setWasClosed] = useState(closed);
  if (closed !== wasClosed) {
    setWasClosed(closed);
    setReading(undefined);
  }

  // Content also grows without a render here: a post is unfolded, or the keyboard takes the room.
  useEffect(() => {
    const box = scroller.current as HTMLDivElement;
    const observer = new ResizeObserver(() => {
      if (following.current) box.scrollTop = box.scrollHeight;
    });
    for (const element of [box, box.firstElementChild as Element]) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: it must run when the rows change
  useLayoutEffect(() => {
    const box = scroller.current as HTMLDivElement;
    if (!reading) box.scrollTop = box.scrollHeight;
    else if (keptFromBottom.current) box.scrollTop = box.scrollHeight - keptFromBottom.current;
    keptFromBottom.current = undefined;
  }, [reading, room.seq, pending.length]);

  const scrolled = ({ currentTarget: box }: { currentTarget: HTMLElement }): void => {
    const atEnd = isAtEnd(box);
    if (atEnd === Boolean(reading)) setReading(atEnd ? undefined : { from, count: posts.length });
  };
  const showEarlier = (): void => {
    const box = scroller.current as HTMLDivElement;
    keptFromBottom.current = box.scrollHeight - box.scrollTop;
    setReading({ from: Math.max(0, from - 2 * pageSize), count: reading?.count ?? posts.length });
  };

  // An open go-round's question is on its card.
  const shown = posts.slice(from).filter(({ seq }) => seq !== openGoRound(room)?.id);
  const firstSeq = from === 0 ? 0 : (shown[0]?.seq ?? 0);
  const threadOf = (post: Post): number =>
    post.voice?.inThread && (post.replyTo ?? 0) >= firstSeq ? (post.replyTo ?? 0) : 0;
  const row = (post: Post, quote: boolean): ReactNode => (
    <Contained
      key={post.seq}
      fallback={<p className="hint px-4 py-1.5 italic">{t("post.failed")}</p>}
    >
      <PostRow
        post={post}
        parent={quote ? postAt(room, post.replyTo) : undefined}
        names={names}
        startedAt={room.startedAt}
        live={room.status === "running"}
        board={room.setup.board && !room.setup.options}
        fold={room.controls.foldLong}
        note={post.goRound && <AnswerNote room={room} post={post} />}
      />
    </Contained>
  );
  const missed = reading && missedAmong(room, posts.slice(reading.count), seat);
  const aside = note && <div className="px-4 py-1 text-center text-soft text-xs">{note}</div>;
  const threaded = shown.filter(threadOf);
  const items = [
    ...shown.filter((post) => !threadOf(post)),
    ...room.notices.filter(({ seq }) => seq > firstSeq),
  ];

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <section
        ref={scroller}
        aria-label={t("room.posts")}
        tabIndex={0}
        onScroll={scrolled}
        className="relative flex-1 overflow-y-auto -outline-offset-2"
      >
        <div className="flex min-h-full flex-col justify-end py-2">
          {from === 0 && !closed && aside}
          {from > 0 && (
            <button type="button" className="btn btn-small mx-auto my-2" onClick={showEarlier}>
              {t("room.earlier")}
            </button>
          )}
          {room.status === "running" && posts.length + pending.length === 0 && (
            <div className="hint m-auto space-y-1 px-4 text-center">
              <p>{t("room.empty")}</p>
              {seat && contact && (
                <p>
                  {t("room.howToAsk", {
                    name: names.of(contact.agent),
                    word: contact.word.toLowerCase(),
                  })}
                </p>
              )}
            </div>
          )}
          {items
            .sort((a, b) => a.seq - b.seq)
            .flatMap((item) => {
              if ("type" in item)
                return <Notice key={item.seq} room={room} event={item} names={names} />;
              const replies = threaded.filter((post) => threadOf(post) === item.seq);
              if (replies.length === 0) return row(item, true);
              return [
                row(item, true),
                <details key={`thread ${item.seq}`} className="ms-14 border-s-2">
                  <summary className="px-2 py-1 text-accent text-xs">
                    {t("post.thread", { count: replies.length })}
                  </summary>
                  {replies.map((post) => row(post, false))}
                </details>,
              ];
            })}
          {pending.map(({ id, command }) => (
            <PendingRow
              key={id}
              seat={seat ?? ""}
              text={"text" in command ? (command.text ?? "") : ""}
              names={names}
            />
          ))}
          {children}
          {closed && aside}
          {/* Opens the list at its end while the scripts are still on their way. */}
          {!reading && <div className="[scroll-initial-target:nearest]" />}
        </div>
      </section>
      {missed && (
        <div className="absolute inset-x-2 bottom-11 rounded-lg shadow">
          <MissedPost post={missed} names={names} onOpen={() => jumpTo(missed.seq)} />
        </div>
      )}
      {reading && posts.length > reading.count && (
        <button
          type="button"
          className="btn btn-primary btn-small absolute bottom-2 self-center shadow"
          onClick={() => setReading(undefined)}
        >
          <ArrowDown /> {t("room.newPosts")}
        </button>
      )}
    </div>
  );
}
