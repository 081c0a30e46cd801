import { type CSSProperties, type ReactNode, useId } from "react";

interface Props {
  choices: string[];
  chosen: string[];
  multiple?: boolean;
  /** A scale runs across the page where all of it fits, and down the page where it does not. */
  scale?: boolean;
  onChoose(choice: string, on: boolean): void;
}

/** The width in rem that a choice needs for its longest word. */
function widthOf(choices: string[]): number {
  const longest = Math.max(
    ...choices.flatMap((choice) => choice.split(/\s+/)).map((word) => word.length),
  );
  return longest <= 3 ? 2.9 : Math.max(5, Math.min(longest, 14) * 0.55 + 1.2);
}

export function Choices({ choices, chosen, multiple, scale, onChoose }: Props): ReactNode {
  const name = useId();
  const across = { "--scale-needs": `${choices.length * widthOf(choices)}rem` } as CSSProperties;
  return (
    <div className={scale ? "scale" : "grid gap-1.5"} style={scale ? across : undefined}>
      {choices.map((choice) => (
        <label
          key={choice}
          className="@container block cursor-pointer rounded-lg border hover:bg-sunken has-checked:border-accent has-checked:bg-tint"
        >
          <span className="flex h-full min-h-11 @max-[11rem]:flex-col items-center @max-[11rem]:gap-1 gap-2.5 @max-[11rem]:px-1 px-3 py-2 @max-[11rem]:text-center @max-[11rem]:text-sm">
            <input
              type={multiple ? "checkbox" : "radio"}
              name={name}
              checked={chosen.includes(choice)}
              onChange={({ target }) => onChoose(choice, target.checked)}
            />
            <span dir="auto" className="words min-w-0">
              {choice}
            </span>
          </span>
        </label>
      ))}
    </div>
  );
}
