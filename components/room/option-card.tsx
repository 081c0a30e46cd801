import { Ellipsis, EyeOff, Hand, Sparkles, ThumbsUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type FormEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { limits } from "@/core/basics/limits";
import type { ClientCommand } from "@/core/contract/protocol";
import { chosenOptions, holders, openOptions, taking } from "@/core/room/board";
import type { Option, RoomState } from "@/core/room/state";
import { phraseAt } from "@/core/room/words";
import { type Names, useActions } from "./context";

interface Props {
  room: RoomState;
  option: Option;
  names: Names;
  open: boolean;
  unsent: ClientCommand[];
}

function submitted(event: FormEvent<HTMLFormElement>): string {
  event.preventDefault();
  return String(new FormData(event.currentTarget).get("value"));
}

/** For staff: hides an option's label or a reason from the participants. */
function HidePhrase({ seq, text }: { seq?: number; text?: string }): ReactNode {
  const t = useTranslations("board");
  const { mayHide, send } = useActions();
  if (!mayHide || !seq || !text) return null;
  return (
    <button
      type="button"
      aria-label={t("hide", { text })}
      title={t("hide", { text })}
      className="btn btn-quiet btn-small px-1 align-middle"
      onClick={() =>
        confirm(t("hideConfirm", { text })) && send({ type: "hide-phrase", phrase: seq })
      }
    >
      <EyeOff />
    </button>
  );
}

export function Reasons({
  option,
  names,
  seats,
}: Pick<Props, "option" | "names"> & { seats: string[] }): ReactNode {
  return seats
    .filter((seat) => option.stances[seat]?.reason)
    .map((seat) => (
      <p key={seat} dir="auto" className="words border-s-2 ps-2">
        <span className="font-medium">{names.of(seat)}:</span> {option.stances[seat]?.reason}{" "}
        <HidePhrase seq={option.stances[seat]?.reasonSeq} text={option.stances[seat]?.reason} />
      </p>
    ));
}

function Merge({ room, option }: Pick<Props, "room" | "option">): ReactNode {
  const t = useTranslations("board");
  const { send } = useActions();
  const others = openOptions(room).filter(({ id }) => id !== option.id);
  if (others.length === 0) return null;
  const merge = (event: FormEvent<HTMLFormElement>): void => {
    const into = Number(submitted(event));
    if (confirm(t("mergeConfirm"))) send({ type: "merge-options", option: option.id, into });
  };
  return (
    <form className="flex gap-1" onSubmit={merge}>
      <select name="value" required defaultValue="" aria-label={t("merge")} className="input">
        <option value="" disabled>
          {t("merge")}
        </option>
        {others.map(({ id, label }) => (
          <option key={id} value={id}>
            {label ?? t("erased")}
          </option>
        ))}
      </select>
      <button type="submit" className="btn shrink-0">
        {t("mergeDo")}
      </button>
    </form>
  );
}

export function OptionCard({ room, option, names, open, unsent }: Props): ReactNode {
  const t = useTranslations("board");
  const { seat = "", send, jumpTo, clear } = useActions();
  const [expanded, setExpanded] = useState(false);
  const { id, post, origin, raisedBy } = option;
  const label = option.label ?? t(option.withheld ?? "erased");
  const mine = option.stances[seat];
  const chosen =
    unsent
      .flatMap((command) =>
        command.type === "set-stance" && command.option === id ? command.stance : [],
      )
      .at(-1) ?? mine?.stance;
  const [backers, objectors] = [holders(room, option, "back"), holders(room, option, "object")];
  const giveReason = (text: string): void => {
    if (mine && text !== (mine.reason ?? ""))
      send({ type: "set-stance", option: id, stance: mine.stance, text });
  };
  const reason = useRef<HTMLInputElement>(null);
  const [leftAt, setLeftAt] = useState(0);
  const saveTyped = useEffectEvent(() => reason.current && giveReason(reason.current.value));
  // A reason is saved when its box is left, after the click that left it has landed.
  useEffect(() => {
    const timer = leftAt ? setTimeout(() => saveTyped(), 400) : undefined;
    return () => clearTimeout(timer);
  }, [leftAt]);
  const credit =
    origin === "ai" ? (
      <>
        <Sparkles className="size-3" /> {t("raisedByAi")}
      </>
    ) : (
      t("raisedBy", { name: names.of(raisedBy) })
    );
  const mayStand = Boolean(seat) && room.status === "running";
  const stances = [
    ["back", ThumbsUp],
    ["object", Hand],
  ] as const;
  return (
    <li
      className={`space-y-1.5 rounded-lg border bg-surface p-3 ${chosenOptions(room).includes(option) ? "border-good" : ""}`}
    >
      <div className="flex items-start gap-1">
        <h3 dir="auto" className="words min-w-0 flex-1 font-medium leading-snug">
          {label}
        </h3>
        {option.withheld === "review" && clear && (
          <button
            type="button"
            className="btn btn-small"
            onClick={() =>
              clear(phraseAt(room, option.labelSeq)?.barred ? option.labelSeq : (post ?? 0))
            }
          >
            {t("clear", { option: phraseAt(room, option.labelSeq)?.text ?? "" })}
          </button>
        )}
        <HidePhrase seq={option.labelSeq} text={option.label} />
        {mayStand && (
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
        {post ? (
          <button
            type="button"
            className="me-auto flex min-h-6 items-center gap-1 text-soft text-xs underline"
            onClick={() => jumpTo(post)}
          >
            {credit}
          </button>
        ) : (
          <span className="me-auto text-soft text-xs">{credit}</span>
        )}
        {mayStand &&
          stances.map(([stance, Icon]) => (
            <button
              key={stance}
              type="button"
              aria-pressed={chosen === stance}
              className="btn btn-small"
              onClick={({ detail: clicks }) =>
                clicks < 2 &&
                send({
                  type: "set-stance",
                  option: id,
                  stance: chosen === stance ? "none" : stance,
                })
              }
            >
              <Icon /> {t(stance)} {taking(room, option, stance).length || ""}
            </button>
          ))}
      </div>
      <div className="space-y-1 text-xs empty:hidden">
        {backers.length > 0 && (
          <p className="text-good">{t("backedBy", { names: names.list(backers) })}</p>
        )}
        <Reasons option={option} names={names} seats={backers} />
        {objectors.length > 0 && (
          <p className="text-bad">{t("objectedBy", { names: names.list(objectors) })}</p>
        )}
        <Reasons option={option} names={names} seats={objectors} />
      </div>
      {mayStand && mine && (expanded || !mine.reason) && (
        <form className="flex gap-1" onSubmit={(event) => giveReason(submitted(event))}>
          <input
            ref={reason}
            onBlur={({ timeStamp }) => setLeftAt(timeStamp)}
            name="value"
            dir="auto"
            defaultValue={mine.reason}
            maxLength={limits.reasonChars}
            aria-label={t("reason")}
            placeholder={t("reason")}
            className="input"
          />
          <button type="submit" className="btn shrink-0">
            {t("saveReason")}
          </button>
        </form>
      )}
      {open &&
        room.setup.rule !== "top-n" &&
        (expanded || mine?.stance === "back") &&
        !room.motion?.options.includes(id) && (
          <button
            type="button"
            className="btn btn-small w-full"
            onClick={() =>
              (!room.motion || confirm(t("replaceConfirm"))) &&
              send({ type: "move", options: [id] })
            }
          >
            {t("propose")}
          </button>
        )}
      {open && expanded && <Merge room={room} option={option} />}
    </li>
  );
}
