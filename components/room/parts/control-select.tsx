import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { type ControlChange, type ControlName, controlChoices } from "@/core/room/controls";

interface Props {
  name: ControlName;
  value: unknown;
  onChange(change: ControlChange): void;
}

/** Each choice is labelled by what it does, never by a threshold. */
export function ControlSelect({ name, value, onChange }: Props): ReactNode {
  const t = useTranslations("controls");
  const choices: readonly unknown[] = controlChoices[name];
  return (
    <Field label={t(`${name}.label`)}>
      <select
        className="input"
        value={String(value)}
        onChange={({ target }) => onChange({ [name]: choices[target.selectedIndex] })}
      >
        {choices.map(String).map((choice) => (
          <option key={choice} value={choice}>
            {t(`${name}.${choice}`)}
          </option>
        ))}
      </select>
    </Field>
  );
}
