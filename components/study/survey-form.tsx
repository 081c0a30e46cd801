import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Model } from "survey-core";
import { Survey } from "survey-react-ui";
import { limits } from "@/core/basics/limits";
import type { PageScreen } from "@/core/contract/screens";
import { hasAnswer, type Question } from "@/core/study/survey";
import { surveyTheme } from "./survey-theme";

function element(
  { name, type, title, choices, rows, required, min, max }: Question,
  words: (key: string) => string,
): object {
  const items = (texts: string[]): object[] => texts.map((text) => ({ value: text, text }));
  const own = {
    likert: { type: "radiogroup", choices: items(choices) },
    single: { type: "radiogroup", choices: items(choices) },
    multiple: { type: "checkbox", choices: items(choices) },
    ranking: { type: "ranking", choices: items(choices), description: words("ranking") },
    matrix: {
      type: "matrix",
      columns: items(choices),
      rows: items(rows),
      eachRowRequired: required,
    },
    number: {
      type: "text",
      inputType: "number",
      min,
      max,
      step: "any",
      minErrorText: words("range"),
      maxErrorText: words("range"),
    },
    text: { type: "comment", rows: 3, maxLength: limits.postChars },
  };
  return { name, title, isRequired: required, requiredErrorText: words("missing"), ...own[type] };
}

interface Props {
  screen: PageScreen;
  onSave(answers: object): Promise<unknown>;
  onSubmit(answers: object): void;
  button(act: () => void): ReactNode;
}

export default function SurveyForm({
  screen: { questions, answers },
  onSave,
  onSubmit,
  button,
}: Props): ReactNode {
  const t = useTranslations("study.survey");
  const locale = useLocale();
  const [model] = useState(() => {
    const made = new Model({
      locale,
      showNavigationButtons: false,
      textUpdateMode: "onTyping",
      elements: questions.map((question) => element(question, t)),
    });
    made.applyTheme(surveyTheme);
    made.data = answers;
    return made;
  });
  const save = useEffectEvent(() => onSave(model.data).catch(() => undefined));

  useEffect(() => {
    // The server's own test decides what is shown, so the two cannot disagree.
    const reveal = (): void => {
      for (const { name, showIf, equals } of questions) {
        if (showIf)
          model.getQuestionByName(name).visible =
            model.getQuestionByName(showIf).visible && hasAnswer(model.data[showIf], equals);
      }
    };
    let timer: ReturnType<typeof setTimeout> | undefined;
    const changed = (): void => {
      reveal();
      clearTimeout(timer);
      timer = setTimeout(() => save(), 500);
    };
    reveal();
    model.onValueChanged.add(changed);
    return () => model.onValueChanged.remove(changed);
  }, [model, questions]);

  return (
    <>
      <Survey model={model} />
      {button(() => model.validate(true, true) && onSubmit(model.data))}
    </>
  );
}
