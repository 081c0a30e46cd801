import { Check, Copy, Download } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import type { Names } from "@/components/room/parts/context";
import { useClock } from "@/components/room/parts/use-clock";
import { copyText } from "@/components/ui/copy-text";
import { chosenOptions, decisionCounts, holders } from "@/core/room/board";
import { asShown } from "@/core/room/formatting";
import { isReadable, postAt, type RoomState, speakerOf } from "@/core/room/state";
import { useLabels } from "./prompts";

/** Lets people take the outcome away: the question, the decision, the closing post and the posts that it cites. */
export function KeepOutcome({ room, names }: { room: RoomState; names: Names }): ReactNode {
  const t = useTranslations("closing");
  const board = useTranslations("board");
  const labels = useLabels(room);
  const clock = useClock();
  const [copied, setCopied] = useState(false);
  const { decision, closed, lastFacilitatorPost: last } = room;
  const closing = last && closed && last.at >= closed.at && isReadable(last) ? last : undefined;
  if (!decision && !closing) return null;
  const sources = closing?.voice?.cites?.flatMap((seq, index) => {
    const post = postAt(room, seq);
    return post && isReadable(post)
      ? `[${index + 1}] ${names.of(speakerOf(post))}, ${clock(post.at - room.startedAt)}: ${post.text}`
      : [];
  });
  const reasons = chosenOptions(room).flatMap((option) =>
    (["back", "object"] as const).flatMap((stance) =>
      holders(room, option, stance).flatMap((seat) => {
        const { reason } = option.stances[seat] ?? {};
        return reason
          ? `${names.of(seat)} (${t(stance === "back" ? "reasons" : "objections")}): ${reason}`
          : [];
      }),
    ),
  );
  const text = [
    room.setup.question,
    new Date(closed?.at ?? room.startedAt).toISOString().slice(0, 10),
    decision && `${t("decided")}: ${labels(decision.options)}`,
    decision &&
      [
        board("count", decisionCounts(room)),
        t("confirmedBy", { names: names.list(decision.confirmedBy) }),
        ...reasons,
      ].join("\n"),
    closing?.voice?.engine === "model" && t("byAi"),
    closing && asShown(closing),
    sources?.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
  return (
    <div className="flex flex-wrap gap-2">
      <button type="button" className="btn btn-small" onClick={() => setCopied(copyText(text))}>
        {copied ? <Check /> : <Copy />} {t(copied ? "copied" : "copy")}
      </button>
      <a
        className="btn btn-small"
        download="outcome.txt"
        href={`data:text/plain;charset=utf-8,${encodeURIComponent(`${text}\n`)}`}
      >
        <Download /> {t("download")}
      </a>
    </div>
  );
}
