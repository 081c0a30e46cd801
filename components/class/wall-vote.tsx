import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { LastRound } from "@/core/contract/last-round";

/** The last round on a projector. While it is open, it shows no counts that could sway a vote. */
export function WallVote({ round: { open, questions } }: { round: LastRound }): ReactNode {
  const t = useTranslations("wall.lastRound");
  const cast = ({ choices }: LastRound["questions"][number]): number =>
    choices.reduce((sum, { votes = 0 }) => sum + votes, 0);
  return (
    <>
      <h1 className="font-bold text-[1.6em]">
        {open ? t("open", { count: Math.max(...questions.map(cast)) }) : t("closed")}
      </h1>
      <div className="grid min-h-0 flex-1 content-start gap-[1em] overflow-auto md:grid-cols-[repeat(auto-fit,minmax(22em,1fr))]">
        {questions.map((question) => (
          <section key={question.number} className="space-y-[0.4em]">
            <h2 dir="auto" className="words font-semibold text-[1.2em]">
              {question.text}
            </h2>
            {question.choices
              .filter(({ text }) => text)
              .sort((a, b) => (open ? 0 : (b.votes ?? 0) - (a.votes ?? 0)))
              .map(({ id, text, votes = 0 }) => (
                <p
                  key={id}
                  className="relative flex gap-[0.5em] overflow-hidden rounded-xl border bg-surface px-[0.6em] py-[0.3em] text-[1.2em]"
                >
                  {!open && (
                    <span
                      className="absolute inset-y-0 start-0 bg-tint"
                      style={{ width: `${(100 * votes) / (cast(question) || 1)}%` }}
                    />
                  )}
                  <bdi className="words relative min-w-0 flex-1">{text}</bdi>
                  {!open && <b className="relative tabular-nums">{votes}</b>}
                </p>
              ))}
          </section>
        ))}
      </div>
    </>
  );
}
