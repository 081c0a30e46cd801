import { useTranslations } from "next-intl";
import { type CSSProperties, type ReactNode, useEffect, useState } from "react";
import type { LastRound, LastRoundQuestion } from "@/core/contract/last-round";

const questionsAtOnce = 4;
const turnEveryMs = 12_000;
const mostInAColumn = 7;

const cast = ({ choices }: LastRoundQuestion): number =>
  choices.reduce((sum, { votes = 0 }) => sum + votes, 0);

/** Its type shrinks until all of its choices fit its share of the screen. */
function Ballot({ question, open }: { question: LastRoundQuestion; open: boolean }): ReactNode {
  const t = useTranslations("wall.lastRound");
  const choices = question.choices
    .filter(({ text }) => text)
    .sort((a, b) => (open ? 0 : (b.votes ?? 0) - (a.votes ?? 0)));
  const [first, second] = choices.map(({ votes = 0 }) => votes);
  const tiedAt = !open && first && first === second ? first : undefined;
  const columns = choices.length > mostInAColumn ? 2 : 1;
  const twoLines = choices.some(({ text = "" }) => text.length * columns > 40);
  const heightEm = 3.4 + Math.ceil(choices.length / columns) * (twoLines ? 3.4 : 2.2);
  return (
    <section className="min-w-0 md:[container-type:size]">
      <div
        style={{ "--fit": `${100 / heightEm}cqh`, "--columns": columns } as CSSProperties}
        className="space-y-[0.3em] leading-tight md:text-[length:min(1.3em,var(--fit))]"
      >
        <h2 dir="auto" className="words line-clamp-2 font-semibold text-[1.1em]">
          {question.text}
        </h2>
        <ul className="grid gap-[0.3em] md:grid-cols-[repeat(var(--columns),minmax(0,1fr))]">
          {choices.map(({ id, text, votes = 0 }) => (
            <li
              key={id}
              className="relative flex items-center gap-[0.5em] overflow-hidden rounded-[0.5em] border bg-surface px-[0.6em] py-[0.2em]"
            >
              {!open && (
                <span
                  className="absolute inset-y-0 start-0 bg-tint"
                  style={{ width: `${(100 * votes) / (cast(question) || 1)}%` }}
                />
              )}
              <bdi
                className={`words relative min-w-0 flex-1 ${twoLines ? "md:line-clamp-2" : "md:line-clamp-1"}`}
              >
                {text}
              </bdi>
              {votes === tiedAt && <span className="relative text-[0.8em]">{t("tied")}</span>}
              {!open && <b className="relative tabular-nums">{votes}</b>}
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}

/** The last round on a projector. While it is open, it shows no counts that could sway a vote. */
export function WallVote({ round: { open, voters, questions } }: { round: LastRound }): ReactNode {
  const t = useTranslations("wall.lastRound");
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), turnEveryMs);
    return () => clearInterval(timer);
  }, []);
  const pages = Math.ceil(questions.length / questionsAtOnce);
  const page = turns % pages;
  const shown = questions.slice(page * questionsAtOnce, (page + 1) * questionsAtOnce);
  const votes = questions.reduce((sum, question) => sum + cast(question), 0);
  return (
    <>
      <header className="flex flex-wrap items-baseline justify-between gap-x-[1em]">
        <h1 className="font-bold text-[1.6em]">
          {open ? t("open", { votes, voters }) : t("closed")}
        </h1>
        {pages > 1 && <p className="text-soft">{t("page", { page: page + 1, pages })}</p>}
      </header>
      <div
        className={`grid min-h-0 flex-1 content-start gap-x-[1em] gap-y-[0.6em] md:auto-rows-fr ${shown.length > 1 ? "md:grid-cols-2" : ""}`}
      >
        {shown.map((question) => (
          <Ballot key={question.number} question={question} open={open} />
        ))}
      </div>
    </>
  );
}
