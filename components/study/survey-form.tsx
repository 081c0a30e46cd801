import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import type { PageScreen } from "@/core/contract/screens";
import type { Answers, Question } from "@/core/study/survey";
import { isWhole, shownQuestions } from "@/core/study/survey";
import { QuestionField } from "./question";
import { type Saving, useAnswers } from "./use-answers";

interface Props {
  screen: PageScreen;
  saving: Saving;
  onSubmit(answers: Answers, edited: string[]): void;
  button(act: () => void): ReactNode;
}

export function SurveyForm({ screen, saving, onSubmit, button }: Props): ReactNode {
  const t = useTranslations("study.survey");
  const { answers, edited, answer } = useAnswers(screen, saving);
  const [tried, setTried] = useState(false);
  const page = useRef<HTMLDivElement>(null);
  const shown = shownQuestions(screen.questions, answers);

  const problemWith = (question: Question): string | undefined => {
    const { name, required, min = -Infinity, max = Infinity, type } = question;
    const given = answers[name];
    if (Number.isNaN(given)) return t("notANumber");
    if (typeof given === "number" && given < min) return t("atLeast", { min });
    if (typeof given === "number" && given > max) return t("atMost", { max });
    if (!required || isWhole(question, given)) return undefined;
    return t(type === "matrix" ? "missingRow" : type === "ranking" ? "missingOrder" : "missing");
  };
  const submit = (): void => {
    const first = shown.find(problemWith);
    setTried(true);
    if (!first) onSubmit(answers, edited);
    const fieldset = first && page.current?.querySelector(`[data-name="${first.name}"]`);
    fieldset?.querySelector<HTMLElement>("input, textarea, button")?.focus({ preventScroll: true });
    fieldset?.scrollIntoView({ block: "start" });
  };
  return (
    <>
      <div ref={page} className="space-y-7 py-2">
        {shown.map((question) => (
          <QuestionField
            key={question.name}
            question={question}
            answer={answers[question.name]}
            problem={tried ? problemWith(question) : undefined}
            onAnswer={(given) => answer(question.name, given)}
          />
        ))}
      </div>
      {button(submit)}
    </>
  );
}
