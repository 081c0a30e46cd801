import { useTranslations } from "next-intl";
import type { Names } from "@/components/room/parts/context";
import { useClock } from "@/components/room/parts/use-clock";
import { decisionCounts, holders, rankedOptions } from "@/core/room/board";
import { asShown } from "@/core/room/formatting";
import { evidenceFor } from "@/core/room/go-rounds";
import { isReadable, type Option, postAt, type RoomState, speakerOf } from "@/core/room/state";
import { useLabels } from "./prompts";

/** The outcome as plain text: the decision, what was said of each option, and the closing post with its sources. */
export function useOutcomeText(room: RoomState, names: Names): string | undefined {
  const t = useTranslations();
  const labels = useLabels(room);
  const clock = useClock();
  const { decision, closed, lastFacilitatorPost: last } = room;
  const closing = last && closed && last.at >= closed.at && isReadable(last) ? last : undefined;
  if (!decision && !closing) return undefined;

  const stancesOn = (option: Option): string[] =>
    (["back", "object"] as const).flatMap((stance) => {
      const seats = holders(room, option, stance);
      if (seats.length === 0) return [];
      const reasons = seats.flatMap((seat) => {
        const reason = option.stances[seat]?.reason;
        return reason ? `  ${names.of(seat)}: ${reason}` : [];
      });
      const key = stance === "back" ? "board.backedBy" : "board.objectedBy";
      return [t(key, { names: names.list(seats) }), ...reasons];
    });
  const pointsOn = (option: Option): string[] =>
    evidenceFor(room, option)
      .filter(isReadable)
      .map(({ goRound, text, by }) => {
        const side = t(`goRound.evidence.${goRound?.hat === "yellow" ? "yellow" : "black"}`);
        return `${side}: ${text} (${names.of(by)})`;
      });
  const options = rankedOptions(room)
    .filter(({ label }) => label)
    .map((option) => [option.label, ...stancesOn(option), ...pointsOn(option)].join("\n  "));
  const sources = closing?.voice?.cites?.flatMap((seq, index) => {
    const post = postAt(room, seq);
    return post && isReadable(post)
      ? `[${index + 1}] ${names.of(speakerOf(post))}, ${clock(post.at - room.startedAt)}: ${post.text}`
      : [];
  });
  return [
    room.setup.question,
    new Date(closed?.at ?? room.startedAt).toISOString().slice(0, 10),
    decision && `${t("closing.decided")}: ${labels(decision.options)}`,
    decision &&
      `${t("board.count", decisionCounts(room))}\n${t("closing.confirmedBy", { names: names.list(decision.confirmedBy) })}`,
    options.length > 0 && `${t("board.heading")}:`,
    ...options,
    closing?.voice?.engine === "model" && t("closing.byAi"),
    closing && asShown(closing),
    sources?.join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}
