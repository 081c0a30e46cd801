import { useEffect, useEffectEvent, useState } from "react";
import type { PageScreen } from "@/core/contract/screens";
import type { Answer, Answers } from "@/core/study/survey";
import type { StepActions } from "./actions";

type Edits = Record<string, Answer | null>;

export interface Answering {
  answers: Answers;
  /** The questions whose answers here have not been stored yet. */
  edited: string[];
  answer(name: string, answer: Answer | null): void;
}

const saveAfterMs = 500;

function overlaid(answers: Answers, edits: Edits): Answers {
  return Object.fromEntries(
    Object.entries({ ...answers, ...edits }).filter(([, answer]) => answer !== null),
  ) as Answers;
}

/**
 * A page's answers: those that are stored, under those typed here since. Only changes are sent, and
 * newer stored answers are taken over, so that two devices never undo each other's.
 */
export function useAnswers(screen: PageScreen, save: StepActions["save"]): Answering {
  const [known, setKnown] = useState({ answers: screen.answers, savedAt: screen.savedAt });
  const [edits, setEdits] = useState<Edits>({});
  if (screen.savedAt > known.savedAt)
    setKnown({ answers: screen.answers, savedAt: screen.savedAt });

  const store = useEffectEvent(async (sent: Edits) => {
    const saved = await save({ answers: sent }).catch(() => undefined);
    if (!saved?.ok) return;
    setKnown(({ answers }) => ({ answers: overlaid(answers, sent), savedAt: saved.value }));
    // Whatever was typed while this was on its way, and text that is no number, stays an edit.
    const isStored = ([name, answer]: [string, Answer | null]): boolean => sent[name] === answer;
    setEdits((current) =>
      Object.fromEntries(Object.entries(current).filter((edit) => !isStored(edit))),
    );
  });
  const [touched, setTouched] = useState(0);
  const flush = useEffectEvent(() => void (Object.keys(edits).length > 0 && store(edits)));
  useEffect(() => {
    if (touched === 0) return;
    const timer = setTimeout(() => flush(), saveAfterMs);
    return () => clearTimeout(timer);
  }, [touched]);

  return {
    answers: overlaid(known.answers, edits),
    edited: Object.keys(edits),
    answer(name, answer) {
      setEdits((current) => ({ ...current, [name]: answer }));
      setTouched((count) => count + 1);
    },
  };
}
