import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type Names, useActions } from "@/components/room/parts/context";
import { limits } from "@/core/basics/limits";
import type { ClientCommand } from "@/core/contract/protocol";
import {
  chosenOptions,
  mayGatherIdeas,
  openOptions,
  optionsToChoose,
  rankedOptions,
} from "@/core/room/board";
import type { RoomState } from "@/core/room/state";
import { BoardRanking } from "./board-ranking";
import { OptionCard } from "./option-card";
import { Propose } from "./propose";
import { ProposeTop } from "./propose-top";
import { useSteadyOrder } from "./use-steady-order";

interface Props {
  room: RoomState;
  names: Names;
  /** The post from which an option is being added. */
  source?: { post: number; text: string };
  /** Commands that the server has not confirmed yet. */
  unsent: ClientCommand[];
  onAdded(): void;
}

function AddOption({ source, onAdded }: Pick<Props, "source" | "onAdded">): ReactNode {
  const t = useTranslations("board");
  const { send } = useActions();
  const [text, setText] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!source) return;
    setText(source.text);
    input.current?.focus();
  }, [source]);
  return (
    <form
      className="flex gap-2 p-3"
      onSubmit={(event) => {
        event.preventDefault();
        send({ type: "add-option", text, post: source?.post });
        setText("");
        onAdded();
      }}
    >
      <input
        ref={input}
        dir="auto"
        value={text}
        maxLength={limits.optionChars}
        aria-label={t("addLabel")}
        placeholder={t("addLabel")}
        className="input min-h-11"
        onChange={({ target }) => {
          setText(target.value);
          if (!target.value) onAdded();
        }}
      />
      <button type="submit" className="btn shrink-0" disabled={!text.trim()}>
        {t("add")}
      </button>
    </form>
  );
}

export function Board({ room, names, source, unsent, onAdded }: Props): ReactNode {
  const t = useTranslations("board");
  const { seat, send } = useActions();
  const sending = useTranslations("post")("sending");
  const [ranked, chosen] = [rankedOptions(room), chosenOptions(room)];
  const { answer, options: fixed } = room.setup;
  // Fixed options keep their order, since the material may refer to them by position.
  const [options, steadying] = useSteadyOrder(
    fixed
      ? openOptions(room)
      : ranked.toSorted((a, b) => Number(chosen.includes(b)) - Number(chosen.includes(a))),
  );
  const backed = options
    .filter(({ stances }) => stances[seat ?? ""]?.stance === "back")
    .map(({ id }) => id);
  const backedIsPut = [room.motion, room.decision].some(
    (put) =>
      put?.options.length === backed.length && backed.every((id) => put.options.includes(id)),
  );
  const open = Boolean(seat) && room.status === "running";
  const paused = Boolean(seat && room.pausedAt);
  const wanted = Math.min(optionsToChoose(room), options.length);
  return (
    <section aria-label={t("title")} className="flex min-h-0 flex-1 flex-col">
      <div tabIndex={0} className="flex-1 space-y-2 overflow-y-auto p-3 -outline-offset-2">
        <h2 className="font-semibold text-sm">{t("heading")}</h2>
        <p className="text-soft text-xs">
          {t(`rule.${room.setup.rule}`, { count: room.setup.topN })}{" "}
          {answer === "several" && t("several")} {room.setup.rewarded && t("rewarded")}
        </p>
        {options.length === 0 && open && (
          <p className="hint rounded-lg border border-dashed p-4">{t("empty")}</p>
        )}
        <fieldset disabled={paused} className="min-w-0 space-y-2">
          {answer === "ranking" && <BoardRanking room={room} open={open} />}
          <ul className="space-y-2 empty:hidden" {...steadying}>
            {(answer === "ranking" && fixed ? [] : options).map((option) => (
              <OptionCard
                key={option.id}
                room={room}
                option={option}
                names={names}
                unsent={unsent}
              />
            ))}
          </ul>
          {[
            ...new Set(
              unsent.flatMap((command) => (command.type === "add-option" ? command.text : [])),
            ),
          ].map((text) => (
            <p key={text} dir="auto" className="hint words rounded-lg border border-dashed p-3">
              {text} · {sending}
            </p>
          ))}
          {open && room.setup.rule === "top-n" && wanted > 0 && (
            <ProposeTop room={room} count={wanted} />
          )}
          {open && answer === "several" && backed.length > 0 && !backedIsPut && (
            <Propose room={room} options={backed}>
              {t("proposeBacked", { count: backed.length })}
            </Propose>
          )}
          {open && !fixed && !room.decision && !room.setup.phasesHidden && mayGatherIdeas(room) && (
            <button
              type="button"
              className="btn btn-quiet btn-small"
              onClick={() => send({ type: "reopen" })}
            >
              {t("reopenIdeas")}
            </button>
          )}
        </fieldset>
      </div>
      {open && !fixed && (
        <fieldset disabled={paused} className="min-w-0">
          <AddOption source={source} onAdded={onAdded} />
        </fieldset>
      )}
    </section>
  );
}
