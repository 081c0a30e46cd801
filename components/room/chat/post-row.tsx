import { CornerUpLeft, Ellipsis } from "lucide-react";
import { useTranslations } from "next-intl";
import { memo, type ReactNode, useState } from "react";
import { AgentAvatar, agentColour, PersonAvatar } from "@/components/room/parts/avatar";
import { type Names, useActions } from "@/components/room/parts/context";
import { useClock } from "@/components/room/parts/use-clock";
import { shortenedTo } from "@/core/basics/text";
import type { Emoji } from "@/core/room/events";
import { asShown } from "@/core/room/formatting";
import { isReadable, type Post, speakerOf } from "@/core/room/state";
import { PostMenu } from "./post-menu";
import { PostText } from "./post-text";

interface Props {
  post: Post;
  parent?: Post;
  names: Names;
  startedAt: number;
  live: boolean;
  board: boolean;
  fold: boolean;
  /** Shown under its text. */
  note?: ReactNode;
}

function Body({
  post,
  names,
  live,
  fold,
}: Pick<Props, "post" | "names" | "live" | "fold">): ReactNode {
  const t = useTranslations("post");
  const { seat, send, clear, hide, jumpTo } = useActions();
  const { text, seq } = post;
  const withheld = post.withheld?.why;
  const cites = post.voice?.cites ?? [];
  const body = text !== undefined && (!withheld || !seat) && (
    <PostText
      text={text}
      byFacilitator={post.kind === "facilitator"}
      cited={cites.length}
      onCitation={(number) => jumpTo(cites[number - 1] as number)}
      fold={fold}
      mentionable={names.all}
    />
  );
  if (!withheld) return body || <p className="hint italic">{t("erased")}</p>;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="hint italic">{t(withheld, { name: names.of(speakerOf(post)) })}</p>
      {withheld === "held" &&
        seat &&
        live &&
        [true, false].map((shown) => (
          <button
            key={String(shown)}
            type="button"
            className="btn btn-small"
            onClick={() => send({ type: "release-post", post: seq, shown })}
          >
            {t(shown ? "show" : "decline")}
          </button>
        ))}
      {withheld === "review" && clear && (
        <button type="button" className="btn btn-small" onClick={() => clear(seq)}>
          {t("clear")}
        </button>
      )}
      {withheld === "hidden" && hide && (
        <button
          type="button"
          className="btn btn-small"
          onClick={() => send({ type: "unhide", target: seq })}
        >
          {t("clear")}
        </button>
      )}
      {body}
    </div>
  );
}

function Reactions({ post, names, live }: Pick<Props, "post" | "names" | "live">): ReactNode {
  const t = useTranslations("post");
  const { seat, send } = useActions();
  const given = (Object.entries(post.reactions ?? {}) as [Emoji, string[]][]).filter(
    ([, who]) => who.length > 0,
  );
  if (given.length === 0) return null;
  return (
    <div className="mt-1 flex flex-wrap gap-1">
      {given.map(([emoji, who]) => {
        const [mine, label] = [
          who.includes(seat ?? ""),
          t("reactions", { emoji, names: names.list(who) }),
        ];
        return (
          <button
            key={emoji}
            type="button"
            title={label}
            aria-label={label}
            aria-pressed={mine}
            disabled={!seat || !live}
            className="btn btn-small rounded-full disabled:opacity-100"
            onClick={() => send({ type: "react", post: post.seq, emoji, on: !mine })}
          >
            {emoji} {who.length}
          </button>
        );
      })}
    </div>
  );
}

export const PostRow = memo(function PostRow({
  post,
  parent,
  names,
  startedAt,
  live,
  board,
  fold,
  note,
}: Props): ReactNode {
  const t = useTranslations();
  const { seat, jumpTo, hide } = useActions();
  const clock = useClock();
  const [menu, setMenu] = useState(false);
  const { voice, kind } = post;
  const name = names.of(speakerOf(post));
  const tag = {
    model: "post.ai",
    rules: "post.automated",
    script: "post.automated",
    human: undefined,
  }[voice?.engine ?? "human"];
  const hasMenu = seat
    ? live && isReadable(post)
    : hide && post.text !== undefined && post.withheld?.why !== "hidden";
  return (
    <article
      id={`post-${post.seq}`}
      tabIndex={-1}
      data-kind={kind}
      className={`group relative flex gap-3 px-4 py-1.5 -outline-offset-2 ${seat && post.to?.includes(seat) ? "bg-tint" : kind === "announcement" ? "bg-warn-tint" : "hover:bg-page"}`}
    >
      {kind === "person" ? (
        <PersonAvatar name={name} place={names.all.indexOf(name)} />
      ) : (
        <AgentAvatar agent={voice?.agent} />
      )}
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-baseline gap-x-2 pe-8 text-sm">
          <span className="font-semibold" style={voice && { color: agentColour(voice.agent) }}>
            {name}
          </span>
          {tag && <span className="tag py-0">{t(tag)}</span>}
          {names.simulated(post.by) && <span className="tag py-0">{t("room.simulated")}</span>}
          {startedAt > 0 && post.at >= startedAt && (
            <span className="text-soft text-xs tabular-nums">{clock(post.at - startedAt)}</span>
          )}
          {voice?.passed?.length ? (
            <span className="text-soft text-xs italic">
              {t("post.hmm", { names: names.list(voice.passed) })}
            </span>
          ) : null}
        </div>
        {parent && (
          <button
            type="button"
            className="flex min-h-6 max-w-full items-center gap-1 text-soft text-xs"
            onClick={() => jumpTo(parent.seq)}
          >
            <CornerUpLeft className="size-3 shrink-0" />
            <span className="truncate">
              {names.of(speakerOf(parent))}:{" "}
              {isReadable(parent) && shortenedTo(asShown(parent), 120)}
            </span>
          </button>
        )}
        <Body post={post} names={names} live={live} fold={fold} />
        {note}
        {voice?.quotesMaterial && !post.withheld && (
          <p className="text-soft text-xs">{t("post.quotesMaterial")}</p>
        )}
        {voice?.unverified && !post.withheld && (
          <p className="text-warn text-xs">{t("post.unverified")}</p>
        )}
        {voice?.cites?.length && !post.withheld ? (
          <p className="flex flex-wrap items-center text-soft text-xs">
            {t("post.sources")}
            {voice.cites.map((seq, index) => (
              <button key={seq} type="button" className="link size-6" onClick={() => jumpTo(seq)}>
                {index + 1}
              </button>
            ))}
          </p>
        ) : null}
        <Reactions post={post} names={names} live={live} />
        {hasMenu && (
          <button
            type="button"
            aria-label={t("post.actions", { name })}
            aria-expanded={menu}
            className="btn btn-quiet btn-small absolute end-2 top-1 pointer-fine:opacity-0 focus:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
            onClick={() => setMenu(!menu)}
          >
            <Ellipsis />
          </button>
        )}
        {hasMenu && menu && <PostMenu post={post} board={board} onDone={() => setMenu(false)} />}
      </div>
    </article>
  );
});

export function PendingRow({
  seat,
  text,
  names,
}: {
  seat: string;
  text: string;
  names: Names;
}): ReactNode {
  const t = useTranslations("post");
  const name = names.of(seat);
  return (
    <article data-kind="pending" className="flex gap-3 px-4 py-1.5 text-soft">
      <PersonAvatar name={name} place={names.all.indexOf(name)} />
      <div className="min-w-0 flex-1">
        <p className="text-sm">
          <span className="me-2 font-semibold">{name}</span>
          <span className="text-xs">{t("sending")}</span>
        </p>
        <PostText text={text} fold={false} mentionable={names.all} />
      </div>
    </article>
  );
}
