import { EyeOff, Flag, ListPlus, Reply } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useActions } from "@/components/room/parts/context";
import { reactionEmoji } from "@/core/room/events";
import type { Post } from "@/core/room/state";

export function PostMenu({
  post,
  board,
  onDone,
}: {
  post: Post;
  board: boolean;
  onDone(): void;
}): ReactNode {
  const t = useTranslations("post");
  const { seat, send, reply, addOption, report, hide } = useActions();
  const item = (key: string, content: ReactNode, act: () => void, label?: string): ReactNode => (
    <button
      key={key}
      type="button"
      aria-label={label}
      className="btn btn-small min-h-8"
      onClick={() => {
        document.getElementById(`post-${post.seq}`)?.focus({ preventScroll: true });
        onDone();
        act();
      }}
    >
      {content} {!label && t(key)}
    </button>
  );
  return (
    <div className="mt-1 flex flex-wrap gap-1">
      {seat && item("reply", <Reply />, () => reply(post))}
      {seat && board && item("addOption", <ListPlus />, () => addOption(post))}
      {seat &&
        reactionEmoji.map((emoji) =>
          item(
            emoji,
            emoji,
            () => send({ type: "react", post: post.seq, emoji, on: true }),
            t("react", { emoji }),
          ),
        )}
      {report && post.by !== seat && item("report", <Flag />, () => report(post))}
      {hide && item("hide", <EyeOff />, () => hide(post.seq))}
    </div>
  );
}
