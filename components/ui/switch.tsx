import { Root, Thumb } from "@radix-ui/react-switch";
import { type ReactNode, useId } from "react";

interface Props {
  label: string;
  hint?: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, hint, on, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className="flex items-start gap-3">
      <Root
        id={id}
        checked={on}
        aria-describedby={hint && `${id}-hint`}
        onCheckedChange={onChange}
        className="h-6 w-10 shrink-0 rounded-full bg-edge p-0.5 disabled:opacity-60 aria-checked:bg-accent"
      >
        <Thumb className="block size-5 rounded-full bg-surface shadow-sm transition-transform data-[state=checked]:translate-x-4 motion-reduce:transition-none" />
      </Root>
      <div className="min-w-0 pt-0.5">
        <label htmlFor={id} className="block font-medium text-sm">
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="text-soft text-xs">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}
