import { Trash2, Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type FormEvent, type ReactNode, useState } from "react";
import { useActions, useActor } from "@/components/room/parts/context";
import { useWording } from "@/components/room/parts/use-wording";
import { limits } from "@/core/basics/limits";
import { isFixed, mayEdit, mayRestore, openOptions, optionLabelled } from "@/core/room/board";
import type { Option, RoomState } from "@/core/room/state";

interface Props {
  room: RoomState;
  option: Option;
}

export function submitted(event: FormEvent<HTMLFormElement>): string {
  event.preventDefault();
  return String(new FormData(event.currentTarget).get("value"));
}

/** Undoes a merge or a removal, if the viewer may. */
export function RestoreOption({ room, option }: Props): ReactNode {
  const t = useTranslations("board");
  const { send } = useActions();
  const actor = useActor(room);
  const { id, label } = option;
  if (!actor || !label || !mayRestore(room, actor, option) || optionLabelled(room, label))
    return null;
  return (
    <button
      type="button"
      title={t("restore", { option: label })}
      className="btn btn-small shrink-0"
      onClick={() => send({ type: "restore-option", option: id })}
    >
      <Undo2 /> {t("undo")}
    </button>
  );
}

function Rename({ option, onDone }: { option: Option; onDone(): void }): ReactNode {
  const t = useTranslations("board");
  const { seat, send } = useActions();
  const [wording, setWording] = useState(option.label ?? "");
  const rename = (event: FormEvent<HTMLFormElement>): void => {
    send({ type: "rename-option", option: option.id, text: submitted(event) });
    onDone();
  };
  return (
    <form className="flex flex-wrap gap-1" onSubmit={rename}>
      <input
        required
        name="value"
        dir="auto"
        value={wording}
        onChange={({ target }) => setWording(target.value)}
        maxLength={limits.optionChars}
        aria-label={t("wording")}
        className="input flex-1"
      />
      <button type="submit" className="btn shrink-0" disabled={wording === option.label}>
        {t("rename")}
      </button>
      {Object.keys(option.stances).some((other) => other !== seat) && (
        <p className="w-full text-soft text-xs">{t("renameHint")}</p>
      )}
    </form>
  );
}

function Merge({ room, option }: Props): ReactNode {
  const t = useTranslations("board");
  const { send } = useActions();
  const wording = useWording(room);
  const others = openOptions(room).filter(({ id }) => id !== option.id);
  if (others.length === 0) return null;
  const merge = (event: FormEvent<HTMLFormElement>): void =>
    send({ type: "merge-options", option: option.id, into: Number(submitted(event)) });
  return (
    <form className="flex gap-1" onSubmit={merge}>
      <select name="value" required defaultValue="" aria-label={t("merge")} className="input">
        <option value="" disabled>
          {t("merge")}
        </option>
        {others.map(({ id, labelSeq }) => (
          <option key={id} value={id}>
            {wording(labelSeq)}
          </option>
        ))}
      </select>
      <button type="submit" className="btn shrink-0">
        {t("mergeDo")}
      </button>
    </form>
  );
}

/** Renames, merges or removes an option, as far as the viewer may. */
export function OptionTools({ room, option, onDone }: Props & { onDone(): void }): ReactNode {
  const t = useTranslations();
  const { seat, send } = useActions();
  const actor = useActor(room);
  const label = useWording(room)(option.labelSeq);
  if (isFixed(room, option))
    return <p className="text-soft text-xs">{t("refusal.option-fixed")}</p>;
  const editable = actor !== undefined && mayEdit(room, actor, option);
  return (
    <>
      {/* The key empties the box of words that have since been hidden. */}
      {editable && <Rename key={option.label} option={option} onDone={onDone} />}
      {seat && <Merge room={room} option={option} />}
      {editable && (
        <button
          type="button"
          className="btn btn-danger btn-small"
          onClick={() =>
            confirm(t("board.removeConfirm", { option: label })) &&
            send({ type: "remove-option", option: option.id })
          }
        >
          <Trash2 /> {t("board.remove")}
        </button>
      )}
    </>
  );
}
