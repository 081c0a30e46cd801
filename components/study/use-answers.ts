import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { PageScreen } from "@/core/contract/screens";
import type { Answer, Answers } from "@/core/study/survey";
import type { StepActions } from "./actions";
import { type Edits, keepUnsent, unsentOn } from "./unsent-answers";

export interface Answering {
  answers: Answers;
  /** The questions whose answers here have not been stored yet. */
  edited: string[];
  answer(name: string, answer: Answer | null): void;
}

export type Saving = Pick<StepActions, "save" | "saveOnLeaving" | "page">;

/** Changes are saved at a pause, and at intervals for someone who types without one. */
const pauseMs = 500;
const intervalMs = 2_000;

function overlaid(answers: Answers, edits: Edits): Answers {
  return Object.fromEntries(
    Object.entries({ ...answers, ...edits }).filter(([, answer]) => answer !== null),
  ) as Answers;
}

/**
 * A page's answers: those that are stored, under those typed here since. Only changes are sent, and
 * newer stored answers are taken over, so that two devices never undo each other's.
 */
export function useAnswers(screen: PageScreen, { save, saveOnLeaving, page }: Saving): Answering {
  const [known, setKnown] = useState({ answers: screen.answers, savedAt: screen.savedAt });
  const [edits, setEdits] = useState<Edits>({});
  if (screen.savedAt > known.savedAt)
    setKnown({ answers: screen.answers, savedAt: screen.savedAt });

  /** Set by typing, and by a save that did not get through, which is so tried until one does. */
  const due = useRef(false);
  const store = useEffectEvent(async (sent: Edits) => {
    const saved = await save({ answers: sent }).catch(() => undefined);
    if (!saved) due.current = true;
    if (!saved?.ok) return;
    setKnown(({ answers }) => ({ answers: overlaid(answers, sent), savedAt: saved.value }));
    // Whatever was typed while this was on its way, and text that is no number, stays an edit.
    const isStored = ([name, answer]: [string, Answer | null]): boolean => sent[name] === answer;
    setEdits((current) =>
      Object.fromEntries(Object.entries(current).filter((edit) => !isStored(edit))),
    );
  });
  const [touched, setTouched] = useState(0);
  const unsaved = Object.keys(edits).length > 0;
  const flush = useEffectEvent(() => void (unsaved && store(edits)));
  useEffect(() => {
    if (touched === 0) return;
    const timer = setTimeout(() => flush(), pauseMs);
    return () => clearTimeout(timer);
  }, [touched]);
  useEffect(() => {
    const timer = setInterval(() => {
      if (due.current) flush();
      due.current = false;
    }, intervalMs);
    return () => clearInterval(timer);
  }, []);

  const restore = useEffectEvent(() => {
    const unsent = page ? unsentOn(page, known.answers) : {};
    if (page) keepUnsent(page, unsent, known.answers);
    if (Object.keys(unsent).length === 0) return;
    setEdits(unsent);
    setTouched(1);
  });
  useEffect(() => restore(), []);
  // A tab in which nothing was typed leaves alone what another is keeping.
  const keep = useEffectEvent((now: Edits, stored: Answers) => {
    if (page && touched > 0) keepUnsent(page, now, stored);
  });
  useEffect(() => keep(edits, known.answers), [edits, known]);

  // A phone may discard a hidden page with no further event.
  const leave = useEffectEvent(() => void (unsaved && saveOnLeaving?.(edits)));
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("pagehide", () => leave(), listening);
    document.addEventListener("visibilitychange", () => document.hidden && leave(), listening);
    return () => listening.abort();
  }, []);

  return {
    answers: overlaid(known.answers, edits),
    edited: Object.keys(edits),
    answer(name, answer) {
      setEdits((current) => ({ ...current, [name]: answer }));
      due.current = true;
      setTouched((count) => count + 1);
    },
  };
}
