import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { isComposing } from "@/components/room/chat/composer";
import { useActions } from "@/components/room/parts/context";
import { useWording } from "@/components/room/parts/use-wording";
import { GrowingTextarea } from "@/components/ui/growing-textarea";
import { limits } from "@/core/basics/limits";
import { optionAt } from "@/core/room/board";
import type { GoRound, RoomState } from "@/core/room/state";

interface Answer {
  text: string;
  option?: number;
  /** The server has been sent it as it stands. */
  sent?: boolean;
}

/** The server gives an answer back to nobody, so this tab keeps its own through a reload. */
export function useAnswer(
  { id }: GoRound,
  onUnsent: (text: string) => void,
): [Answer, (answer: Answer) => void] {
  const key = `answer ${useActions().seat} ${id}`;
  const [answer, setAnswer] = useState<Answer>({ text: "" });
  const handOver = useEffectEvent(() => {
    if (!answer.sent && answer.text.trim()) onUnsent(answer.text);
  });
  useEffect(() => {
    setAnswer(JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { text: "" });
    return () => handOver();
  }, [key]);
  const keep = (next: Answer): void => {
    setAnswer(next);
    sessionStorage.setItem(key, JSON.stringify(next));
  };
  return [answer, keep];
}

interface Props {
  room: RoomState;
  goRound: GoRound;
  answer: Answer;
  onChange(answer: Answer): void;
  onSent(): void;
  children: ReactNode;
}

/** With a keyboard, the card takes the focus, unless someone is in the middle of typing. */
function mayTakeFocus(): boolean {
  const typed = (document.activeElement as HTMLInputElement | null)?.value;
  return !typed && !document.querySelector("dialog[open]") && matchMedia("(pointer: fine)").matches;
}

export function AnswerForm({
  room,
  goRound,
  answer,
  onChange,
  onSent,
  children,
}: Props): ReactNode {
  const t = useTranslations("goRound");
  const { send } = useActions();
  const wording = useWording(room);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (mayTakeFocus()) form.current?.querySelector<HTMLElement>("input, textarea")?.focus();
  }, []);
  const options = goRound.options.flatMap((id) => optionAt(room, id) ?? []);
  const isGutChoice = goRound.hat === "red" && options.length > 0;
  const option =
    answer.option ?? (options.length === 1 && !isGutChoice ? options[0]?.id : undefined);
  const { text } = answer;
  const finish = (given: Answer): void => {
    send({ type: "answer-go-round", goRound: goRound.id, text: given.text, option: given.option });
    onChange(given);
    onSent();
    form.current?.closest("section")?.focus();
  };
  return (
    <form
      ref={form}
      className="space-y-2"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() || (isGutChoice && option)) finish({ text, option, sent: true });
      }}
    >
      {options.length > 0 && (
        <div role="radiogroup" aria-label={t("which")} className="flex flex-wrap gap-1">
          {options.map(({ id, labelSeq }) => (
            <label
              key={id}
              className="btn btn-small h-auto max-w-full whitespace-normal text-start has-checked:border-accent has-checked:bg-tint"
            >
              <input
                type="radio"
                name="option"
                // A gut choice may be none of these, if the text says what it is.
                required={!isGutChoice}
                checked={option === id}
                onChange={() => onChange({ text, option: id })}
              />
              <bdi className="words min-w-0">{wording(labelSeq)}</bdi>
            </label>
          ))}
        </div>
      )}
      <GrowingTextarea
        rows={1}
        dir="auto"
        value={text}
        maxLength={limits.postChars}
        enterKeyHint="send"
        aria-label={t("answer")}
        placeholder={t(isGutChoice ? "gutPlaceholder" : "placeholder")}
        className="input max-h-28 min-h-11 resize-none py-2.5"
        onChange={({ target }) => onChange({ text: target.value, option: answer.option })}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
          event.preventDefault();
          form.current?.requestSubmit();
        }}
      />
      <div className="flex flex-wrap items-center gap-2">
        <button
          type="submit"
          className="btn btn-primary"
          disabled={!text.trim() && !(isGutChoice && option)}
        >
          {t("send")}
        </button>
        <button type="button" className="btn me-auto" onClick={() => finish({ text: "" })}>
          {t("pass")}
        </button>
        {children}
      </div>
    </form>
  );
}
