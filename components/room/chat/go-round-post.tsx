import { ListPlus } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { agentColour } from "@/components/room/parts/avatar";
import { useActions } from "@/components/room/parts/context";
import { useWording } from "@/components/room/parts/use-wording";
import { limits } from "@/core/basics/limits";
import { longerThan, oneLine } from "@/core/basics/text";
import { optionLabelled } from "@/core/room/board";
import { isReadable, type Post, type RoomState } from "@/core/room/state";

/** Says which hat a post answers and, under an idea, has the button that puts it on the board. */
export function AnswerNote({ room, post }: { room: RoomState; post: Post }): ReactNode {
  const t = useTranslations("goRound");
  const { seat, send, addOption } = useActions();
  const wording = useWording(room);
  if (!post.goRound || !isReadable(post)) return null;
  const { hat, option: id } = post.goRound;
  const about = hat !== "red" && room.options.find((option) => option.id === id);
  const text = oneLine(post.text);
  const isOnBoard =
    room.options.some((option) => option.post === post.seq) || optionLabelled(room, text);
  const mayAdd =
    hat === "green" && seat && room.setup.board && room.status === "running" && !room.decision;
  return (
    <p className="flex flex-wrap items-center gap-2 text-xs">
      <span
        className="min-w-0 font-medium [overflow-wrap:anywhere]"
        style={{ color: agentColour(hat) }}
      >
        {about ? t(`aboutOption.${hat}`, { option: wording(about.labelSeq) }) : t(`answers.${hat}`)}
      </span>
      {mayAdd && !isOnBoard && (
        <button
          type="button"
          className="btn btn-small"
          onClick={() =>
            longerThan(text, limits.optionChars)
              ? addOption(post)
              : send({ type: "add-option", text, post: post.seq })
          }
        >
          <ListPlus /> {t("toBoard")}
        </button>
      )}
    </p>
  );
}
