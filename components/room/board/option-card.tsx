import { Ellipsis, Hand, Sparkles, ThumbsUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { type Names, useActions, useActor } from "@/components/room/parts/context";
import { HidePhrase } from "@/components/room/parts/hide-phrase";
import { useWording } from "@/components/room/parts/use-wording";
import { limits } from "@/core/basics/limits";
import type { ClientCommand } from "@/core/contract/protocol";
import { chosenOptions, isFixed, taking } from "@/core/room/board";
import type { Option, RoomState } from "@/core/room/state";
import { phraseAt } from "@/core/room/words";
import { Evidence } from "./evidence";
import { OptionTools, submitted } from "./option-tools";
import { Propose } from "./propose";
import { Standings } from "./standings";

interface Props {
  room: RoomState;
  option: Option;
  names: Names;
  unsent: ClientCommand[];
}

function Credit({ room, option, names }: Omit<Props, "unsent">): ReactNode {
  const t = useTranslations("board");
  const { jumpTo } = useActions();
  const { post, origin, raisedBy, labelSeq } = option;
  if (origin === "task") return <span className="me-auto" />;
  const writer = phraseAt(room, labelSeq)?.by ?? raisedBy;
  const from =
    origin === "person"
      ? t("raisedBy", { name: names.of(raisedBy) })
      : t(origin === "ai" ? "raisedByAi" : "fromElsewhere");
  const credit = (
    <>
      {origin === "ai" && <Sparkles className="size-3 shrink-0" />}
      {writer === raisedBy ? from : t("renamedBy", { from, name: names.of(writer) })}
    </>
  );
  const look = "me-auto flex min-h-6 items-center gap-1 text-start text-soft text-xs";
  if (!post) return <span className={look}>{credit}</span>;
  return (
    <button type="button" className={`${look} underline`} onClick={() => jumpTo(post)}>
      {credit}
    </button>
  );
}

function ReasonForm({
  saved = "",
  onSave,
}: {
  saved?: string;
  onSave(text: string): void;
}): ReactNode {
  const t = useTranslations("board");
  const box = useRef<HTMLInputElement>(null);
  const [leftAt, setLeftAt] = useState(0);
  const save = (text: string): unknown => text.trim() !== saved && onSave(text);
  const saveTyped = useEffectEvent(() => box.current && save(box.current.value));
  // A reason is saved when its box is left, after the click that left it has landed.
  useEffect(() => {
    const timer = leftAt ? setTimeout(() => saveTyped(), 400) : undefined;
    return () => clearTimeout(timer);
  }, [leftAt]);
  return (
    <form className="flex gap-1" onSubmit={(event) => save(submitted(event))}>
      <input
        ref={box}
        onBlur={({ timeStamp }) => setLeftAt(timeStamp)}
        name="value"
        dir="auto"
        defaultValue={saved}
        maxLength={limits.reasonChars}
        aria-label={t("reason")}
        placeholder={t("reason")}
        className="input"
      />
      <button type="submit" className="btn shrink-0">
        {t("saveReason")}
      </button>
    </form>
  );
}

const stances = [
  ["back", ThumbsUp],
  ["object", Hand],
] as const;

export function OptionCard({ room, option, names, unsent }: Props): ReactNode {
  const t = useTranslations("board");
  const { seat = "", send, clear } = useActions();
  const actor = useActor(room);
  const [expanded, setExpanded] = useState(false);
  const { id, labelSeq } = option;
  const label = useWording(room)(labelSeq);
  const mine = option.stances[seat];
  const chosen =
    unsent
      .flatMap((command) =>
        command.type === "set-stance" && command.option === id ? command.stance : [],
      )
      .at(-1) ?? mine?.stance;
  const decided = chosenOptions(room).includes(option);
  const mayStand = Boolean(seat) && room.status === "running";
  const setStance = { type: "set-stance", option: id, seen: room.seq } as const;
  return (
    <li className={`space-y-1.5 rounded-lg border bg-surface p-3 ${decided ? "border-good" : ""}`}>
      <div className="flex items-start gap-1">
        <h3 dir="auto" className="words min-w-0 flex-1 font-medium leading-snug">
          {label}
        </h3>
        {decided && <span className="tag bg-good-tint text-good">{t("chosen")}</span>}
        {option.barred === "review" && clear && (
          <button type="button" className="btn btn-small" onClick={() => clear(labelSeq)}>
            {t("clear", { option: phraseAt(room, labelSeq)?.text ?? "" })}
          </button>
        )}
        {!room.setup.options && <HidePhrase room={room} seq={labelSeq} />}
        {(room.setup.options ? mayStand && mine?.reason : mayStand || actor) && (
          <button
            type="button"
            aria-label={t("more", { option: label })}
            aria-expanded={expanded}
            className="btn btn-quiet btn-small px-1"
            onClick={() => setExpanded(!expanded)}
          >
            <Ellipsis />
          </button>
        )}
      </div>
      <div className="flex flex-wrap items-center gap-1">
        <Credit room={room} option={option} names={names} />
        {mayStand &&
          stances.map(([stance, Icon]) => (
            <button
              key={stance}
              type="button"
              aria-pressed={chosen === stance}
              className="btn btn-small"
              onClick={() => send({ ...setStance, stance: chosen === stance ? "none" : stance })}
            >
              <Icon /> {t(stance)} {taking(room, option, stance).length || ""}
            </button>
          ))}
      </div>
      {mayStand && option.earlier?.[seat] && (
        <p role="status" className="rounded-md bg-warn-tint px-2 py-1 text-warn text-xs">
          {t("askAgain")}
        </p>
      )}
      <Standings room={room} option={option} names={names} />
      <Evidence room={room} option={option} names={names} />
      {mayStand && mine && mine.stance === chosen && (expanded || !mine.reason) && (
        // A reason belongs to the stance that it was typed for, so a change of stance empties the box.
        <ReasonForm
          key={mine.stance}
          saved={mine.reason}
          onSave={(text) => send({ ...setStance, stance: mine.stance, text })}
        />
      )}
      {mayStand &&
        room.setup.rule !== "top-n" &&
        !room.setup.answer &&
        (expanded || mine?.stance === "back") &&
        !isFixed(room, option) && (
          <Propose room={room} options={[id]}>
            {t(room.decision ? "proposeInstead" : "propose")}
          </Propose>
        )}
      {expanded && (mayStand || actor) && !room.setup.options && (
        <OptionTools room={room} option={option} onDone={() => setExpanded(false)} />
      )}
    </li>
  );
}
