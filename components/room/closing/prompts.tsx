import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Names, useActions } from "@/components/room/parts/context";
import { useWording } from "@/components/room/parts/use-wording";
import { decisionCounts, majority, quorum, votesToDecide } from "@/core/room/board";
import { controlPower } from "@/core/room/decide-controls";
import { missedByFinishing } from "@/core/room/finish";
import { changeText } from "@/core/room/notice-text";
import { present, type RoomState } from "@/core/room/state";
import { tally } from "@/core/room/vote";

export const promptsId = "open-votes";

interface BarProps {
  text: ReactNode;
  note?: string;
  good?: boolean;
  children?: ReactNode;
}

function Bar({ text, note, good, children }: BarProps): ReactNode {
  return (
    <div
      className={`flex flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-2 text-sm ${good ? "bg-good-tint" : "bg-tint"}`}
    >
      <p className="words min-w-0 flex-1 basis-48">
        {text} {note && <span className="block text-soft text-xs">{note}</span>}
      </p>
      <div className="flex gap-2">{children}</div>
    </div>
  );
}

function Choice({
  labels,
  mine,
  onVote,
}: {
  labels: [string, string];
  mine?: boolean;
  onVote(yes: boolean): void;
}): ReactNode {
  return [true, false].map((yes) => (
    <button
      key={String(yes)}
      type="button"
      aria-pressed={mine === yes}
      className={yes && mine === undefined ? "btn btn-primary" : "btn"}
      onClick={() => onVote(yes)}
    >
      {labels[yes ? 0 : 1]}
    </button>
  ));
}

export function useLabels(room: RoomState, between = " · "): (ids: number[]) => string {
  const wording = useWording(room);
  return (ids) =>
    ids
      .map((id) => wording(room.options.find((option) => option.id === id)?.labelSeq ?? id))
      .map((label, place) =>
        room.setup.answer === "ranking" ? `${place + 1}.\u00a0${label}` : label,
      )
      .join(between);
}

/** Whatever the group is being asked right now, above both the chat and the board. */
export function Prompts({ room, names }: { room: RoomState; names: Names }): ReactNode {
  const t = useTranslations();
  const { seat, maySteer, send } = useActions();
  const labels = useLabels(room);
  const lines = useLabels(room, "\n");
  const { motion, decision, proposal } = room;
  const here = present(room);
  const finishers = here.filter((person) => room.finishers.includes(person.seat)).length;
  const missed = missedByFinishing(room);
  const power = seat || maySteer ? controlPower(room, seat ?? "staff:") : "none";
  const byVote = room.setup.controlAccess === "vote";
  const asks = motion?.reopens ? "motionReopen" : decision ? "motionReplace" : "motion";
  const needed = votesToDecide(room);
  return (
    <fieldset
      id={promptsId}
      aria-live="polite"
      hidden={room.status !== "running"}
      disabled={Boolean(seat && room.pausedAt)}
      className="max-h-[35dvh] min-w-0 shrink-0 overflow-y-auto"
    >
      {motion && (
        <Bar
          text={
            <>
              {t(`board.${asks}`, { name: names.of(motion.by) })}{" "}
              {room.setup.answer === "ranking" ? (
                <span className="flex flex-wrap gap-1 py-1">
                  {lines(motion.options)
                    .split("\n")
                    .map((line) => (
                      <span key={line} className="rounded bg-surface px-1.5 font-medium">
                        {line}
                      </span>
                    ))}
                </span>
              ) : (
                <strong>{labels(motion.options)}</strong>
              )}
            </>
          }
          note={
            here.length < quorum(room)
              ? t("board.alone")
              : t("board.confirmed", { count: tally(room, motion, needed).yes.length, needed })
          }
        >
          {seat && (
            <Choice
              labels={[
                t(motion.reopens ? "board.reopen" : "board.confirm"),
                t(decision ? "board.keep" : "board.notYet"),
              ]}
              mine={motion.votes[seat]}
              onVote={(yes) => send({ type: "vote", motion: motion.id, yes })}
            />
          )}
        </Bar>
      )}
      {decision && (
        <Bar
          good
          note={t("board.count", decisionCounts(room))}
          text={
            <span className={room.setup.answer === "ranking" ? "line-clamp-2" : undefined}>
              {t("board.decided")}: <strong>{labels(decision.options)}</strong>
            </span>
          }
        >
          {seat && !motion && (
            <button
              type="button"
              className="btn btn-small"
              onClick={() => send({ type: "reopen" })}
            >
              {t("board.reopen")}
            </button>
          )}
        </Bar>
      )}
      {finishers > 0 && (
        <Bar
          text={t("board.finishers", { count: finishers, total: here.length })}
          note={
            missed &&
            t("board.missed", {
              away: missed.away.length,
              names: names.list(missed.away),
              neverCame: missed.neverCame,
            })
          }
        >
          {missed && seat && (
            <>
              <button type="button" className="btn" onClick={() => send({ type: "finish-anyway" })}>
                {t("board.finishAnyway")}
              </button>
              <button
                type="button"
                className="btn"
                onClick={() => send({ type: "finish", yes: false })}
              >
                {t("board.waitForThem")}
              </button>
            </>
          )}
        </Bar>
      )}
      {proposal && (
        <Bar
          text={t("controls.proposal", {
            name: names.of(proposal.by),
            change: changeText({ room, ui: t }, proposal.change),
          })}
          note={
            byVote
              ? t("controls.votes", {
                  count: tally(room, proposal, majority(room)).yes.length,
                  needed: majority(room),
                })
              : power === "none"
                ? t("controls.hostDecides")
                : undefined
          }
        >
          {power !== "none" && (
            <Choice
              labels={[t("controls.yes"), t("controls.no")]}
              mine={proposal.votes[seat ?? ""]}
              onVote={(yes) => send({ type: "answer-proposal", proposal: proposal.id, yes })}
            />
          )}
        </Bar>
      )}
    </fieldset>
  );
}
