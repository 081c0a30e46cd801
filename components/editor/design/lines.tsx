import { ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { pastedText } from "@/components/ui/pasted-html";
import { withoutBullet } from "@/core/basics/text";
import { type FieldProps, useEditor } from "./context";
import { Frame } from "./frame";
import { NameInput } from "./name-input";

/** A list of short texts, such as a question's choices. Enter starts the next, and pasted lines become one each. */
export function Lines({ schema, path, value: lines = [] }: FieldProps<string[]>): ReactNode {
  const { set, locked } = useEditor();
  const list = useRef<HTMLDivElement>(null);
  const put = (next: string[], focus: number, notice?: string): void => {
    flushSync(() => set(path, next, notice));
    list.current?.querySelectorAll("textarea")[Math.max(focus, 0)]?.focus();
  };
  const remove = (index: number): void =>
    put(lines.toSpliced(index, 1), index - 1, lines[index] && `Removed "${lines[index]}".`);
  return (
    <Frame schema={schema} path={path}>
      <div ref={list} className="space-y-1.5 empty:hidden">
        {lines.map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: texts have no identity but their place
          <div key={index} className="flex items-start">
            <NameInput
              aria-label={`${schema.title}, number ${index + 1}`}
              value={line}
              problemWith={(text) => {
                if (!text) return "Write it, or remove it";
                return lines.toSpliced(index, 1).includes(text)
                  ? "Make it differ from the others"
                  : undefined;
              }}
              onChange={(text) => set(path, lines.with(index, text))}
              onKeyDown={(event) => {
                const erases = event.key === "Backspace" && !event.currentTarget.value;
                if (event.nativeEvent.isComposing || (event.key !== "Enter" && !erases)) return;
                event.preventDefault();
                if (erases && !event.repeat) remove(index);
                if (!erases && line) put(lines.toSpliced(index + 1, 0, ""), index + 1);
              }}
              onPaste={(event) => {
                const texts = pastedText(event.clipboardData)
                  .trim()
                  .split(/\s*\n\s*/)
                  .map(withoutBullet);
                if (texts.length < 2) return;
                event.preventDefault();
                const fresh = [...new Set(texts)].filter((text) => !lines.includes(text));
                const at = line ? index + 1 : index;
                put(lines.toSpliced(at, line ? 0 : 1, ...fresh), at + fresh.length - 1);
              }}
            />
            {!locked && (
              <>
                <button
                  type="button"
                  className="btn btn-quiet ms-1 px-1.5"
                  aria-label={`Move up: ${line}`}
                  disabled={index === 0}
                  onClick={() =>
                    put(lines.toSpliced(index - 1, 2, line, lines[index - 1] ?? ""), index - 1)
                  }
                >
                  <ArrowUp />
                </button>
                <button
                  type="button"
                  className="btn btn-quiet px-1.5"
                  aria-label={`Remove: ${line}`}
                  onClick={({ detail: clicks }) => clicks < 2 && remove(index)}
                >
                  <X />
                </button>
              </>
            )}
          </div>
        ))}
      </div>
      {!locked && (
        <button
          type="button"
          className="btn btn-small"
          aria-label={`Add to ${schema.title}`}
          onClick={() => put([...lines, ""], lines.length)}
        >
          <Plus /> Add
        </button>
      )}
    </Frame>
  );
}
