import { cloneElement, type ReactNode, useState } from "react";
import { inWords } from "@/components/console/status-tag";
import { Field } from "@/components/ui/field";
import { GrowingTextarea } from "@/components/ui/growing-textarea";
import { NumberInput } from "@/components/ui/number-input";
import { Switch } from "@/components/ui/switch";
import type { FormSchema } from "@/core/contract/form";
import { ProblemAt, useProblems } from "./problems";
import { TextList, textArea } from "./text-list";

interface Props {
  schema: FormSchema;
  path: string;
  value: unknown;
  /** It can be left out altogether. */
  optional?: boolean;
  onChange(value: unknown): void;
}

/** Whether a text has had a line break in it, which a field of one line for each text would destroy. */
function useLineBreaks(value: unknown): boolean {
  const [seen, setSeen] = useState(false);
  const has = [value].flat().some((each) => typeof each === "string" && each.includes("\n"));
  if (has && !seen) setSeen(true);
  return has || seen;
}

/** JSON would turn NaN into an empty field, so that a mistyped cap would be saved as no cap. */
const notANumber = "not a number";

/** The field for one value. */
export function Control({ schema, path, value, optional, onChange }: Props): ReactNode {
  const { title = "", description, type, widget, labels } = schema;
  const required = schema.default !== undefined && schema.default !== "";
  const lineBreaks = useLineBreaks(value);
  const wrong = useProblems(path).length > 0;
  if (type === "boolean") {
    return (
      <div className="col-span-full">
        <Switch
          label={title}
          hint={description}
          on={Boolean(value)}
          // Switching an optional field on and off again leaves the design as it was.
          onChange={(on) => onChange(on || (schema.default === undefined ? undefined : false))}
        />
        <ProblemAt path={path} />
      </div>
    );
  }
  const set = ({ target }: { target: { value: string } }): void =>
    onChange(target.value === "" && !required ? undefined : target.value);
  const text = value === undefined ? "" : String(value);
  const field = (
    input: Parameters<typeof Field>[0]["children"],
    wide?: boolean,
    hint = description,
  ): ReactNode => (
    <div className={wide ? "col-span-full" : undefined}>
      <Field
        label={title}
        hint={
          wrong ? (
            <>
              <ProblemAt path={path} />
              {hint}
            </>
          ) : (
            hint
          )
        }
      >
        {cloneElement(input, { "aria-invalid": wrong || undefined } as object)}
      </Field>
    </div>
  );
  if (schema.enum) {
    return field(
      <select className="input" value={text} onChange={set}>
        {!schema.enum.some((choice) => String(choice) === text) && (
          <option value={text}>{text ? `${text} (not available)` : "Not set"}</option>
        )}
        {schema.default === undefined && text && !schema.enum.includes("") && optional && (
          <option value="">Not set</option>
        )}
        {schema.enum.map((choice) => (
          <option key={choice} value={choice}>
            {labels?.[choice] ?? inWords(String(choice))}
          </option>
        ))}
      </select>,
    );
  }
  if (type === "number" || type === "integer") {
    return field(
      <NumberInput
        min={schema.minimum}
        placeholder={schema.default?.toString()}
        value={value === notANumber ? Number.NaN : ((value as number | undefined) ?? null)}
        onChange={(number) => onChange(Number.isNaN(number) ? notANumber : number)}
      />,
    );
  }
  if (type === "array" && (widget === "texts" || lineBreaks))
    return (
      <TextList
        schema={schema}
        path={path}
        onChange={onChange}
        texts={value as string[] | undefined}
      />
    );
  if (type === "array") {
    const lines = (value as string[] | undefined)?.join("\n") ?? "";
    return field(
      <GrowingTextarea
        className={textArea}
        value={lines}
        onChange={({ target }) => onChange(target.value.split("\n"))}
      />,
      true,
      `${description ?? ""} One a line.`,
    );
  }
  if (widget === "datetime") {
    const local =
      text &&
      new Date(Date.parse(text) - new Date(text).getTimezoneOffset() * 60_000)
        .toISOString()
        .slice(0, 16);
    const input = (
      <input
        type="datetime-local"
        className="input"
        suppressHydrationWarning
        value={local}
        onChange={({ target }) =>
          onChange(target.value ? new Date(target.value).toISOString() : undefined)
        }
      />
    );
    return field(input, false, "In your own time zone.");
  }
  if (widget === "textarea" || lineBreaks)
    return field(<GrowingTextarea className={textArea} value={text} onChange={set} />, true);
  return field(<input className="input" value={text} onChange={set} />, widget === "wide");
}
