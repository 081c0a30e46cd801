import { type ReactNode, useState } from "react";
import { Alert } from "@/components/ui/alert";
import { Check, Field } from "@/components/ui/field";
import { limits } from "@/core/basics/limits";

export interface FacilitatorOption {
  ref: string;
  title: string;
  model: "required" | "optional" | "unused";
}

/** A facilitator by its name, or the contents of its file. It has no `given` until a file has been read. */
export interface SideChoice {
  given?: string | object;
  withoutModel?: boolean;
}

interface Props {
  label: string;
  options: FacilitatorOption[];
  value: SideChoice;
  onChange(value: SideChoice): void;
}

/** No facilitator's name can hold a slash. */
const fromFile = "/file";

async function draftIn(file: File): Promise<object | undefined> {
  if (file.size > limits.uploadBytes) return undefined;
  try {
    const draft = JSON.parse(await file.text());
    return typeof draft?.preset === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

export function SidePicker({ label, options, value, onChange }: Props): ReactNode {
  const [unreadable, setUnreadable] = useState(false);
  const chosen = typeof value.given === "string" ? value.given : fromFile;
  const read = async (file?: File): Promise<void> => {
    const given = file && (await draftIn(file));
    setUnreadable(Boolean(file && !given));
    onChange({ given });
  };
  return (
    <div className="min-w-0 space-y-2">
      <Field label={label}>
        <select
          className="input"
          value={chosen}
          onChange={({ target }) => {
            setUnreadable(false);
            onChange({ given: target.value === fromFile ? undefined : target.value });
          }}
        >
          {options.map(({ ref, title }) => (
            <option key={ref} value={ref}>
              {title}
            </option>
          ))}
          <option value={fromFile}>A file from the editor…</option>
        </select>
      </Field>
      {chosen === fromFile && (
        <input
          type="file"
          aria-label={`${label}: its file`}
          className="input file:me-3 file:font-medium file:text-accent"
          onChange={({ target }) => read(target.files?.[0])}
        />
      )}
      {unreadable && (
        <Alert tone="bad">
          This is not a facilitator's file. Choose one that was saved with File for replay, in the
          editor.
        </Alert>
      )}
      {options.find(({ ref }) => ref === chosen)?.model === "optional" && (
        <Check
          label="Run it on its script, with no model"
          checked={Boolean(value.withoutModel)}
          onChange={({ target }) => onChange({ ...value, withoutModel: target.checked })}
        />
      )}
    </div>
  );
}
