import { AtSign, Megaphone } from "lucide-react";
import type { ReactNode } from "react";
import type { Names } from "@/components/room/parts/context";
import { shortenedTo } from "@/core/basics/text";
import { asShown } from "@/core/room/formatting";
import {
  isReadable,
  nameOf,
  type Post,
  postAt,
  type RoomState,
  speakerOf,
} from "@/core/room/state";

/** The latest of these posts that the viewer must not miss: an announcement, or one that mentions them. */
export function missedAmong(room: RoomState, posts: Post[], seat = ""): Post | undefined {
  const name = nameOf(room, seat);
  // A facilitator's post does not list the people whom it mentions or answers.
  const isForViewer = ({ to, text, replyTo }: Post): boolean =>
    Boolean(to?.includes(seat) || (name && text?.includes(`@${name}`))) ||
    postAt(room, replyTo)?.by === seat;
  return posts.findLast(
    (post) =>
      isReadable(post) && post.by !== seat && (post.kind === "announcement" || isForViewer(post)),
  );
}

interface Props {
  post: Post;
  names: Names;
  onOpen(): void;
  children?: ReactNode;
}

export function MissedPost({ post, names, onOpen, children }: Props): ReactNode {
  const announced = post.kind === "announcement";
  return (
    <button
      type="button"
      className={`btn w-full justify-start text-start font-normal ${announced ? "bg-warn-tint" : "bg-tint"}`}
      onClick={onOpen}
    >
      {announced ? <Megaphone /> : <AtSign />}
      <span className="line-clamp-2 flex-1 [overflow-wrap:anywhere]">
        <span className="font-semibold">{names.of(speakerOf(post))}:</span>{" "}
        <bdi>{shortenedTo(asShown(post), 200)}</bdi>
      </span>
      {children}
    </button>
  );
}
