import type { ReactNode } from "react";
import {
  encodings,
  type TimeForm,
  type UploadChoices,
  type UploadPreview,
} from "@/core/contract/upload";
import { Field } from "./field";
import { NumberInput } from "./number-input";

export interface Choosing {
  choices: UploadChoices;
  choose(change: UploadChoices): void;
}

const timeForms: Record<TimeForm, string> = {
  "h:mm": "Hours and minutes",
  "m:ss": "Minutes and seconds",
  milliseconds: "Milliseconds",
  seconds: "Seconds",
  minutes: "Minutes",
  days: "Days, as a spreadsheet counts",
};

/** Another sheet, encoding or header can change every row and column, so what was said of those is dropped. */
const afresh: UploadChoices = { columns: undefined, leaveOut: undefined, keep: undefined };

/** The choices that apply to a whole file. Each is shown only where it has an effect. */
export function ReadingChoices({
  preview: { table, verdict },
  choices,
  choose,
}: Choosing & { preview: UploadPreview }): ReactNode {
  const wanted = "choice" in verdict ? verdict.choice : undefined;
  const hasHeader = table?.headerLine || choices.headerLine || wanted === "headerLine";
  const hasTimes = table && "time" in table.fields;
  const sheets = table?.sheets;
  return (
    <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-4">
      {sheets && sheets.names.length > 1 && (
        <Field label="Sheet">
          <select
            className="input"
            value={wanted === "sheet" ? "" : sheets.shown}
            onChange={({ target }) => choose({ ...afresh, sheet: target.value })}
          >
            {wanted === "sheet" && <option value="">Choose…</option>}
            {sheets.names.map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        </Field>
      )}
      {!sheets && (
        <Field label="Encoding" hint="Change it if any letters look wrong.">
          <select
            className="input"
            value={choices.encoding ?? "utf-8"}
            onChange={({ target }) => choose({ ...afresh, encoding: target.value })}
          >
            {Object.entries(encodings).map(([name, title]) => (
              <option key={name} value={name}>
                {title}
              </option>
            ))}
          </select>
        </Field>
      )}
      {hasHeader && (
        <Field label="Line with the titles">
          <NumberInput
            min={1}
            placeholder={String(table?.headerLine ?? "")}
            onChange={(line) =>
              choose({ ...afresh, headerLine: line && line >= 1 ? Math.floor(line) : undefined })
            }
          />
        </Field>
      )}
      {hasTimes && !choices.secondsApart && (
        <Field label="Times are">
          <select
            className="input"
            value={choices.times ?? ""}
            onChange={({ target }) => choose({ times: (target.value as TimeForm) || undefined })}
          >
            <option value="">As they look</option>
            {Object.entries(timeForms).map(([form, title]) => (
              <option key={form} value={form}>
                {title}
              </option>
            ))}
          </select>
        </Field>
      )}
      {hasTimes && (
        <Field label="Seconds between posts" hint="In place of the file's times.">
          <NumberInput
            min={0}
            defaultValue={choices.secondsApart}
            onChange={(seconds) =>
              choose({ secondsApart: seconds && seconds > 0 ? seconds : undefined })
            }
          />
        </Field>
      )}
    </div>
  );
}
