import { useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { NumberInput } from "@/components/ui/number-input";
import { limits } from "@/core/basics/limits";
import { type Answer, type Question, withTicked } from "@/core/study/survey";
import { Choices } from "./choices";
import { Ranking } from "./ranking";

interface Props {
  question: Question;
  answer?: Answer;
  /** What is wrong with the answer, once they have tried to go on. */
  problem?: string;
  onAnswer(answer: Answer | null): void;
}

function Input({ question, answer, onAnswer, titleId }: Props & { titleId: string }): ReactNode {
  const t = useTranslations("study.survey");
  const { type, choices, rows, min, max } = question;
  switch (type) {
    case "likert":
    case "single":
      return (
        <Choices
          choices={choices}
          scale={type === "likert"}
          chosen={[answer as string]}
          onChoose={onAnswer}
        />
      );
    case "multiple": {
      const ticked = (answer ?? []) as string[];
      const tick = (choice: string, on: boolean): void =>
        onAnswer(
          on ? withTicked(question, ticked, choice) : ticked.filter((each) => each !== choice),
        );
      return <Choices multiple choices={choices} chosen={ticked} onChoose={tick} />;
    }
    case "ranking":
      return (
        <Ranking
          choices={choices}
          labels={question.labels}
          ranked={answer as string[] | undefined}
          onRank={onAnswer}
        />
      );
    case "matrix": {
      const given = (answer ?? {}) as Record<string, string>;
      return rows.map((row) => (
        <fieldset key={row} className="min-w-0 pt-2">
          <legend dir="auto" className="words float-start mb-1.5 w-full">
            {row}
          </legend>
          <div className="clear-both">
            <Choices
              scale
              choices={choices}
              chosen={[given[row] as string]}
              onChoose={(choice) => onAnswer({ ...given, [row]: choice })}
            />
          </div>
        </fieldset>
      ));
    }
    case "number": {
      const words = { readAs: (value: string) => t("readAs", { value }), invalid: t("notANumber") };
      const range = [
        min !== undefined && max !== undefined && t("between", { min, max }),
        min !== undefined && t("rangeFrom", { min }),
        max !== undefined && t("rangeTo", { max }),
      ].find(Boolean);
      return (
        <div className="max-w-56 space-y-1">
          {range && (
            <p id={`${titleId}-range`} className="hint">
              {range}
            </p>
          )}
          <NumberInput
            aria-labelledby={titleId}
            aria-describedby={range ? `${titleId}-range` : undefined}
            min={min}
            words={words}
            value={(answer as number | undefined) ?? null}
            onChange={onAnswer}
          />
        </div>
      );
    }
    case "text":
      return (
        <textarea
          aria-labelledby={titleId}
          dir="auto"
          rows={3}
          maxLength={limits.postChars}
          className="input"
          value={(answer ?? "") as string}
          onChange={({ target }) => onAnswer(target.value)}
        />
      );
  }
}

export function QuestionField(props: Props): ReactNode {
  const t = useTranslations("study.survey");
  const {
    question: { name, title, required, type },
    answer,
    problem,
    onAnswer,
  } = props;
  const id = useId();
  // A radio button cannot be unticked, so an optional question needs a way back to no answer.
  const clearable =
    !required && answer !== undefined && !["text", "number", "multiple"].includes(type);
  return (
    <fieldset
      data-name={name}
      aria-describedby={problem && `${id}-problem`}
      className="min-w-0 space-y-2"
    >
      <legend className="words font-medium">
        <span id={id} dir="auto">
          {title}
        </span>{" "}
        {!required && <span className="hint font-normal">{t("optional")}</span>}
      </legend>
      {problem && (
        <p id={`${id}-problem`} role="alert" className="text-bad text-sm">
          {problem}
        </p>
      )}
      <Input {...props} titleId={id} />
      {clearable && (
        <button type="button" className="btn btn-quiet btn-small" onClick={() => onAnswer(null)}>
          {t("clear")}
        </button>
      )}
    </fieldset>
  );
}
