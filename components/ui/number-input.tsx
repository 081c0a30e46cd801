"use client";

import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { readNumber } from "@/core/basics/numbers";

interface Props
  extends Omit<ComponentProps<"input">, "value" | "defaultValue" | "onChange" | "min" | "max"> {
  /** Null is empty, and NaN is text that is not a number. */
  value?: number | null;
  defaultValue?: number;
  min?: number;
  max?: number;
  onChange?(value: number | null): void;
  /** In the reader's language: how the text was understood, and that it was not. */
  words?: { readAs(value: string): string; invalid: string };
}

const english = {
  readAs: (value: string) => `Read as ${value}`,
  invalid: "Enter a number, such as 12 or 1.5.",
};

function numberIn(text: string): number | null {
  return text.trim()
    ? (readNumber(text, globalThis.navigator?.language ?? "en") ?? Number.NaN)
    : null;
}

/** A browser's own number field drops a comma without a word, so that 1,5 becomes 15. This one reads it. */
export function NumberInput({
  value,
  defaultValue,
  min,
  max,
  name,
  onChange,
  words = english,
  ...input
}: Props): ReactNode {
  const [typed, setTyped] = useState<{ text: string; number: number | null }>();
  const outside = value === undefined ? (typed ? typed.number : (defaultValue ?? null)) : value;
  // What was typed stays as it is, until the number is changed from outside.
  const text = typed && Object.is(typed.number, outside) ? typed.text : String(outside ?? "");
  const field = useRef<HTMLInputElement>(null);
  const tooLow = outside !== null && outside < (min ?? -Infinity) && `Enter ${min} or more.`;
  const tooHigh = outside !== null && outside > (max ?? Infinity) && `Enter ${max} or less.`;
  const problem = Number.isNaN(outside) ? words.invalid : tooLow || tooHigh || "";
  useEffect(() => field.current?.setCustomValidity(problem), [problem]);
  const reread = outside !== null && Number(text) !== outside;
  return (
    <>
      <input
        ref={field}
        // A phone's decimal keypad has no minus sign.
        inputMode={(min ?? -1) >= 0 ? "decimal" : "text"}
        autoComplete="off"
        className="input"
        value={text}
        onChange={({ target }) => {
          const number = numberIn(target.value);
          setTyped({ text: target.value, number });
          onChange?.(number);
        }}
        {...input}
      />
      {name && <input type="hidden" name={name} value={outside ?? ""} />}
      <span role="status" className="block text-soft text-xs empty:hidden">
        {reread && (Number.isNaN(outside) ? words.invalid : words.readAs(String(outside)))}
      </span>
    </>
  );
}
