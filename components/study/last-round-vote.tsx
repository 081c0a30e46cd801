import { useTranslations } from "next-intl";
import { type ReactNode, useOptimistic } from "react";
import { Result } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Outcome } from "@/core/basics/outcome";
import type { LastRound, LastRoundQuestion } from "@/core/contract/last-round";

export type Vote = (input: { choice: string }) => Promise<Outcome>;

function OneQuestion({
  question,
  open,
  vote,
}: {
  question: LastRoundQuestion;
  open: boolean;
  vote: Vote;
}): ReactNode {
  const t = useTranslations("study");
  const { pending, outcome, run } = useAction(t("unreachable"));
  const stored = question.choices.find(({ mine }) => mine)?.id;
  const [chosen, choose] = useOptimistic(stored);
  const choices = open
    ? question.choices
    : question.choices.toSorted((a, b) => (b.votes ?? 0) - (a.votes ?? 0));
  return (
    <fieldset disabled={!open} className="min-w-0 space-y-1.5">
      <legend dir="auto" className="words mb-1.5 font-medium">
        {question.text}
      </legend>
      {choices.map(({ id, text, votes }) => (
        <label
          key={id}
          className="flex min-h-11 items-center gap-3 rounded-lg border px-3 py-2 has-checked:border-accent has-checked:bg-tint"
        >
          <input
            type="radio"
            name={`last-round-${question.number}`}
            checked={chosen === id}
            onChange={() =>
              run(() => {
                choose(id);
                return vote({ choice: id });
              })
            }
          />
          <span dir="auto" className="words min-w-0 flex-1">
            {text}
          </span>
          {votes !== undefined && (
            <b className="shrink-0 tabular-nums">{t("lastRound.votes", { count: votes })}</b>
          )}
        </label>
      ))}
      {question.leftOff > 0 && (
        <p className="hint">{t("lastRound.leftOff", { count: question.leftOff })}</p>
      )}
      <Result outcome={outcome} />
      <p role="status" className="hint">
        {open && stored && !pending && t("lastRound.saved")}
      </p>
    </fieldset>
  );
}

export function LastRoundVote({
  round: { open, questions },
  vote,
}: {
  round: LastRound;
  vote: Vote;
}): ReactNode {
  const t = useTranslations("study.lastRound");
  return (
    <section aria-label={t("title")} className="space-y-3 rounded-xl border border-accent p-4">
      <h2 className="font-semibold text-lg">{t("title")}</h2>
      <p className="hint">{t(open ? "open" : "closed")}</p>
      {questions.map((question) => (
        <OneQuestion key={question.number} question={question} open={open} vote={vote} />
      ))}
    </section>
  );
}
