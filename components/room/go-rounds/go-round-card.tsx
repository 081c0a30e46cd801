import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { AgentAvatar, agentColour } from "@/components/room/parts/avatar";
import { type Names, useActions } from "@/components/room/parts/context";
import { useClock } from "@/components/room/parts/use-clock";
import { useNow } from "@/components/room/parts/use-now";
import type { ClientCommand } from "@/core/contract/protocol";
import { majority } from "@/core/room/board";
import { asShown } from "@/core/room/formatting";
import { answersDueAt, awaited } from "@/core/room/go-rounds";
import { type GoRound, isReadable, postAt, present, type RoomState } from "@/core/room/state";
import { AnswerForm, useAnswer } from "./go-round-answer";

interface Props {
  room: RoomState;
  goRound: GoRound;
  names: Names;
  /** Commands that the server has not confirmed yet. */
  unsent: ClientCommand[];
  /** Takes what was still being typed when the go-round ended. */
  onUnsent(text: string): void;
}

export function TimeLeft({ room, goRound }: Pick<Props, "room" | "goRound">): ReactNode {
  const t = useTranslations("goRound");
  const clock = useClock();
  const now = useNow(useActions().now);
  const left = answersDueAt(room, goRound) - (room.pausedAt ?? now);
  return (
    <span
      role="timer"
      aria-label={t("timeLeft")}
      suppressHydrationWarning
      className={`shrink-0 font-semibold tabular-nums ${left < 10_000 ? "text-warn" : ""}`}
    >
      {clock(left)}
    </span>
  );
}

/** One hat's question to everyone, with the viewer's own answer. Nobody else's is known here until it ends. */
export function GoRoundCard({ room, goRound, names, unsent, onUnsent }: Props): ReactNode {
  const t = useTranslations("goRound");
  const { seat, maySteer, send } = useActions();
  const [answer, setAnswer] = useAnswer(goRound, onUnsent);
  const [changing, setChanging] = useState(false);
  const { id, hat, answers } = goRound;
  const question = postAt(room, id);
  const isOnItsWay = unsent.some((command) => "goRound" in command && command.goRound === id);
  const isDone = seat === undefined || ((seat in answers || isOnItsWay) && !changing);
  const waitingFor = awaited(room, goRound).filter((other) => other !== seat);
  const skips = present(room).filter((person) => answers[person.seat]?.skips).length;
  const skip = seat && (
    <button
      type="button"
      className="btn btn-quiet btn-small"
      disabled={answers[seat]?.skips}
      onClick={() => send({ type: "skip-go-round", goRound: id })}
    >
      {t("skip", { count: skips, needed: majority(room) })}
    </button>
  );
  return (
    <section
      aria-label={t("title", { hat: names.of(hat) })}
      tabIndex={-1}
      className="mx-3 mb-2 max-h-[60%] shrink-0 overflow-y-auto rounded-xl border-2 bg-page p-3"
      style={{ borderColor: agentColour(hat) }}
    >
      <fieldset disabled={Boolean(seat && room.pausedAt)} className="min-w-0 space-y-2">
        <div className="flex items-center gap-2 text-sm">
          <AgentAvatar agent={hat} />
          <div className="min-w-0 flex-1 leading-tight">
            <h2 className="font-semibold" style={{ color: agentColour(hat) }}>
              {t("title", { hat: names.of(hat) })}
            </h2>
            <p className="text-soft text-xs">{t(`hats.${hat}`)}</p>
          </div>
          <TimeLeft room={room} goRound={goRound} />
        </div>
        {question && isReadable(question) && (
          <p dir="auto" className="words font-medium">
            {asShown(question)}
          </p>
        )}
        {isDone ? (
          <div className="flex flex-wrap items-center gap-x-2 text-sm">
            <p role="status" className="words min-w-0 flex-1 basis-56 text-soft">
              {seat && <span className="block text-ink">{t(answer.sent ? "sent" : "passed")}</span>}
              {waitingFor.length > 0 && t("waitingFor", { names: names.list(waitingFor) })}
            </p>
            {seat && (
              <button type="button" className="btn btn-small" onClick={() => setChanging(true)}>
                {t("change")}
              </button>
            )}
            {skip}
            {maySteer && (
              <button
                type="button"
                className="btn btn-small"
                onClick={() => send({ type: "end-go-round", goRound: id })}
              >
                {t("end")}
              </button>
            )}
          </div>
        ) : (
          <AnswerForm
            room={room}
            goRound={goRound}
            answer={answer}
            onChange={setAnswer}
            onSent={() => setChanging(false)}
          >
            {skip}
          </AnswerForm>
        )}
      </fieldset>
    </section>
  );
}
