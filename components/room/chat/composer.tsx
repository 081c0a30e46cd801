import { SendHorizontal, X } from "lucide-react";
import { useTranslations } from "next-intl";
import {
  type KeyboardEvent,
  memo,
  type ReactNode,
  type Ref,
  useEffect,
  useId,
  useImperativeHandle,
  useRef,
  useState,
} from "react";
import { type Names, useActions } from "@/components/room/parts/context";
import { useRefusalText } from "@/components/room/parts/refusals";
import { Alert } from "@/components/ui/alert";
import { GrowingTextarea } from "@/components/ui/growing-textarea";
import { limits } from "@/core/basics/limits";
import { longerThan, shortenedTo } from "@/core/basics/text";
import { asShown } from "@/core/room/formatting";
import { type Post, type RoomState, speakerOf } from "@/core/room/state";

export interface ComposerHandle {
  focus(): void;
  restore(text: string): void;
}

interface Props {
  ref: Ref<ComposerHandle>;
  status: RoomState["status"];
  names: Names;
  /** The post being replied to, for as long as it can be read. */
  parent?: Post;
  setParent(seq: undefined): void;
  onType(): void;
}

/** Safari ends composition before the Enter that confirms it, and marks that key with 229. */
export const isComposing = ({ nativeEvent }: KeyboardEvent): boolean =>
  nativeEvent.isComposing || nativeEvent.keyCode === 229;

export const Composer = memo(function Composer({
  ref,
  status,
  names,
  parent,
  setParent,
  onType,
}: Props): ReactNode {
  const t = useTranslations("composer");
  const refusalText = useRefusalText();
  const { seat = "", send } = useActions();
  const input = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const [text, setText] = useState("");
  const [mention, setMention] = useState<{ from: number; to: number; active: number }>();
  const draftKey = `draft ${seat}`;
  const write = (next: string): void => {
    setText(next);
    sessionStorage.setItem(draftKey, next.slice(0, 20 * limits.postChars));
  };
  useEffect(
    () => setText(input.current?.value || (sessionStorage.getItem(draftKey) ?? "")),
    [draftKey],
  );
  useImperativeHandle(ref, () => ({
    focus: () => input.current?.focus(),
    restore(refused) {
      write(text ? `${refused}\n${text}` : refused);
      input.current?.focus();
    },
  }));

  const typedName = mention ? text.slice(mention.from + 1, mention.to).toLowerCase() : undefined;
  const matches = names.all.filter(
    (name) =>
      typedName !== undefined &&
      name !== names.of(seat) &&
      name.toLowerCase().startsWith(typedName),
  );
  const tooLong = longerThan(text.trim(), limits.postChars);

  const complete = (name: string | undefined): void => {
    const box = input.current;
    if (!mention || !box) return;
    box.setRangeText(`@${name} `, mention.from, mention.to, "end");
    write(box.value);
    setMention(undefined);
    box.focus();
  };
  const submit = (): void => {
    if (!text.trim() || tooLong || status === "waiting") return;
    send({ type: "post", text, replyTo: parent?.seq });
    write("");
    setParent(undefined);
    setMention(undefined);
  };
  const keyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const choosing = mention && matches.length > 0;
    if (choosing && step)
      setMention({ ...mention, active: (mention.active + step + matches.length) % matches.length });
    else if (choosing && (event.key === "Enter" || event.key === "Tab"))
      complete(matches[mention.active]);
    else if (event.key === "Escape") (choosing ? setMention : setParent)(undefined);
    else if (event.key === "Enter" && !event.shiftKey) submit();
    else return;
    event.preventDefault();
  };

  if (status === "closed" && !text) return null;
  return (
    <form
      className="relative space-y-1 px-3 pb-3"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      {matches.length > 0 && (
        <div
          id={listId}
          role="listbox"
          aria-label={t("mentions")}
          className="card absolute bottom-full z-10 w-56 p-1 shadow-lg sm:p-1"
        >
          {matches.slice(0, 12).map((name, index) => (
            <button
              key={name}
              id={`${listId}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === mention?.active}
              className="block w-full rounded-md px-2 py-1 text-start text-sm aria-selected:bg-tint"
              onClick={() => complete(name)}
            >
              {name}
            </button>
          ))}
        </div>
      )}
      {parent && (
        <p className="flex items-center gap-1 text-soft text-xs">
          <span className="truncate">
            {t("replyingTo", { name: names.of(speakerOf(parent)) })}:{" "}
            {shortenedTo(asShown(parent), 120)}
          </span>
          <button
            type="button"
            className="btn btn-quiet btn-small"
            aria-label={t("dismiss")}
            onClick={() => setParent(undefined)}
          >
            <X />
          </button>
        </p>
      )}
      {tooLong && <Alert tone="bad">{refusalText("too-long")}</Alert>}
      <div className="flex items-end gap-2">
        <GrowingTextarea
          ref={input}
          rows={1}
          dir="auto"
          value={text}
          enterKeyHint="send"
          aria-label={t("label")}
          aria-autocomplete="list"
          aria-controls={matches.length > 0 ? listId : undefined}
          aria-activedescendant={matches.length > 0 ? `${listId}-${mention?.active}` : undefined}
          placeholder={t("placeholder")}
          className="input max-h-40 min-h-11 resize-none py-2.5 sm:text-[0.9375rem]"
          onKeyDown={keyDown}
          onChange={({ target: { value, selectionStart: to } }) => {
            write(value);
            if (value) onType();
            const typed = /(?<![A-Za-z\d])[@＠][^\s@＠]{0,20}$/.exec(
              value.slice(Math.max(0, to - 22), to),
            )?.[0];
            setMention(typed ? { from: to - typed.length, to, active: 0 } : undefined);
          }}
        />
        <button
          type="submit"
          aria-label={t("send")}
          disabled={!text.trim() || tooLong || status === "waiting"}
          className="btn btn-primary size-11 shrink-0"
        >
          <SendHorizontal />
        </button>
      </div>
      {text.length > limits.postChars * 0.9 && (
        <p className="text-end text-soft text-xs">
          {t("count", { count: [...text].length, limit: limits.postChars })}
        </p>
      )}
    </form>
  );
});
