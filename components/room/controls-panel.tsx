import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Disclosure } from "@/components/ui/page";
import { limits } from "@/core/basics/limits";
import {
  type ControlChange,
  type ControlName,
  type Controls,
  controlChoices,
  controlPersonas,
  modelOnlyControls,
  type Persona,
  personaChange,
  type WrittenControl,
  writtenControls,
} from "@/core/room/controls";
import type { RoomState } from "@/core/room/state";
import { shownText } from "@/core/room/words";
import { useActions } from "./parts/context";
import { ControlSelect } from "./parts/control-select";

const plainChoices: ControlName[] = ["mode", "frequency", "role", "pauseMinutes"];

interface Props {
  room: RoomState;
  byVote: boolean;
  onClose(): void;
}

export default function ControlsPanel({ room, byVote, onClose }: Props): ReactNode {
  const t = useTranslations();
  const { send, now } = useActions();
  const [edits, setEdits] = useState<ControlChange>({});
  const [persona, setPersona] = useState<Persona>();
  const [typed, setTyped] = useState<Partial<Record<WrittenControl, string>>>({});
  const standing = (name: WrittenControl): string => shownText(room, room.controls[name]) ?? "";
  const rewritten = writtenControls.filter(
    (name) => (typed[name]?.trim() ?? standing(name)) !== standing(name),
  );
  const minutesLeft = (room.quietUntil - now()) / 60_000;
  const pauseMinutes = controlChoices.pauseMinutes.find((minutes) => minutes >= minutesLeft) ?? 0;
  const current: Controls = { ...room.controls, pauseMinutes };
  const available = (Object.keys(controlChoices) as ControlName[]).filter(
    (name) => room.setup.usesModel || !modelOnlyControls.includes(name),
  );
  const character = persona && personaChange(persona, current, room.setup.controls);
  const wanted: Controls = { ...current, ...character, ...edits };
  const changed = available.filter((name) => wanted[name] !== current[name]);
  const isWanted = (switches: ControlChange): boolean =>
    available.every((name) => !(name in switches) || switches[name] === wanted[name]);
  const pick = (next: Persona): void => {
    setPersona(next);
    // An edit gives way only where the character has a say.
    const kept = Object.entries(edits).filter(([name]) => !(name in controlPersonas[next]));
    setEdits(Object.fromEntries(kept));
  };
  const selects = (names: ControlName[]): ReactNode => (
    <div className="grid gap-3 sm:grid-cols-2">
      {names.map((name) => (
        <ControlSelect
          key={name}
          name={name}
          value={wanted[name]}
          onChange={(edit) => setEdits({ ...edits, ...edit })}
        />
      ))}
    </div>
  );
  return (
    <Dialog title={t("controls.title")} closeLabel={t("room.close")} onClose={onClose}>
      <form
        method="dialog"
        className="space-y-4"
        onSubmit={() =>
          send({
            type: "change-controls",
            change: Object.fromEntries(changed.map((name) => [name, wanted[name]])),
            written: Object.fromEntries(rewritten.map((name) => [name, typed[name]])),
          })
        }
      >
        {selects(plainChoices)}
        <fieldset className="flex flex-wrap gap-2">
          <legend className="mb-1 font-medium text-sm">{t("controls.personas")}</legend>
          {(Object.keys(controlPersonas) as Persona[]).map((each) => (
            <button
              key={each}
              type="button"
              className="btn"
              aria-pressed={isWanted(controlPersonas[each])}
              onClick={() => pick(each)}
            >
              {t(`controls.persona.${each}`)}
            </button>
          ))}
        </fieldset>
        {room.setup.usesModel &&
          writtenControls.map((name) => (
            <Field
              key={name}
              label={t(`controls.written.${name}`)}
              hint={t(`controls.written.${name}Hint`)}
            >
              <input
                dir="auto"
                className="input"
                maxLength={limits.reasonChars}
                value={typed[name] ?? standing(name)}
                onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
              />
            </Field>
          ))}
        <Disclosure title={t("controls.detail")}>
          {selects(available.filter((name) => !plainChoices.includes(name)))}
        </Disclosure>
        <div className="flex flex-wrap items-center gap-3">
          <button
            type="submit"
            className="btn btn-primary"
            disabled={changed.length + rewritten.length === 0}
          >
            {t(byVote ? "controls.propose" : "controls.apply")}
          </button>
          <p className="hint">{t(byVote ? "controls.voteHint" : "controls.directHint")}</p>
        </div>
      </form>
    </Dialog>
  );
}
