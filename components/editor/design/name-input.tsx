import { type ComponentProps, type ReactNode, useState } from "react";
import { GrowingTextarea } from "@/components/ui/growing-textarea";

interface Props extends Omit<ComponentProps<"textarea">, "value" | "onChange"> {
  value: string;
  problemWith(name: string): string | undefined;
  onChange(name: string): void;
}

/**
 * A box for a name that other fields refer to. On its way, a name can be empty or the same as
 * another, and their references would then be mixed up. So while it is, the old name stands.
 */
export function NameInput({ value, problemWith, onChange, ...box }: Props): ReactNode {
  const [typed, setTyped] = useState<{
    text: string;
    original: string;
    sent: string;
    problem?: string;
  }>();
  const typing = typed?.sent === value ? typed : undefined;
  return (
    <div className="min-w-0 flex-1">
      <GrowingTextarea
        rows={1}
        dir="auto"
        className="input block resize-none"
        value={typing?.text ?? value}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        onBlur={() => setTyped(undefined)}
        onChange={({ target: { value: text } }) => {
          const original = typing?.original ?? value;
          const problem = text.trim() === original ? undefined : problemWith(text.trim());
          const sent = problem ? original : text.trim();
          setTyped({ text, original, sent, problem });
          if (sent !== value) onChange(sent);
        }}
        {...box}
      />
      <span role="status" className="block pt-1 font-medium text-bad text-xs empty:hidden">
        {typing?.problem && `${typing.problem}${value ? `. Until then it stays "${value}".` : ""}`}
      </span>
    </div>
  );
}
