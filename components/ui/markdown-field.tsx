"use client";

import { ImagePlus, Table } from "lucide-react";
import { type ClipboardEvent, type ComponentProps, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome } from "@/core/basics/outcome";
import { pictureMarkdown } from "@/core/basics/pictures";
import { Result } from "./form";
import { GrowingTextarea } from "./growing-textarea";
import { pastedText, readPasted } from "./pasted-html";
import { Prose } from "./prose";
import { useAction } from "./use-action";

export type UploadPicture = (input: { file: File }) => Promise<Outcome<string>>;

interface Props extends Omit<ComponentProps<"textarea">, "value" | "onChange"> {
  value: string;
  onChange(value: string): void;
  upload: UploadPicture;
  /** More buttons, which are given a way to insert text at the cursor. */
  tools?(insert: (text: string) => void): ReactNode;
  /** Leave out the button that shows how it will look, where a preview stands beside it. */
  previewed?: boolean;
}

const emptyTable = "| Heading | Heading |\n| --- | --- |\n| Cell | Cell |";

function aroundCursor(
  { value, selectionStart, selectionEnd }: HTMLTextAreaElement,
  overSelection: boolean,
): [before: string, after: string] {
  // A box that has never had the focus reports its start, where people expect its end.
  const to = overSelection ? selectionEnd : selectionEnd || value.length;
  return [value.slice(0, overSelection ? selectionStart : to), value.slice(to)];
}

/** Puts text in at the cursor, and the cursor after it. */
export function insertAtCursor(
  box: HTMLTextAreaElement,
  text: string,
  onChange: (value: string) => void,
  overSelection = false,
): void {
  const [before, after] = aroundCursor(box, overSelection);
  flushSync(() => onChange(before + text + after));
  box.focus();
  box.setSelectionRange(before.length + text.length, before.length + text.length);
}

/** A box for Markdown, which can add a table or an uploaded picture. */
export function MarkdownField({
  value,
  onChange,
  upload,
  tools,
  previewed,
  ...box
}: Props): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const [adding, setAdding] = useState(false);
  const [looking, setLooking] = useState(false);
  const [file, setFile] = useState<File>();
  const [alt, setAlt] = useState("");
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const { pending, outcome, run } = useAction<string>();
  // Reads the text box afresh, since the writer may have typed on while a picture was being sent.
  const insert = (text: string, overSelection = false): void => {
    if (area.current) insertAtCursor(area.current, text, onChange, overSelection);
  };
  /** A table or a list is only one if blank lines part it from the text around it. */
  const insertBlock = (text: string, overSelection = false): void => {
    if (!area.current) return;
    const [before, after] = aroundCursor(area.current, overSelection);
    const lead = before && "\n\n".slice(/\n{0,2}$/.exec(before)?.[0].length);
    insert(lead + text + "\n\n".slice(/^\n{0,2}/.exec(after)?.[0].length), overSelection);
  };
  const paste = (event: ClipboardEvent): void => {
    const html = event.clipboardData.getData("text/html");
    const { body, leftOut: lost } = readPasted(html);
    setLeftOut(lost);
    const text = pastedText(event.clipboardData);
    const isBlock = text.trim().includes("\n") || body.querySelector("td + td");
    // A code editor copies HTML too, but with none of these, and its text may be Markdown already.
    if (!isBlock || !/<(?:table|li|p|h\d)\b/i.test(html)) return;
    event.preventDefault();
    import("./pasted-markdown")
      .then(
        ({ pastedMarkdown }) => pastedMarkdown(body),
        () => text,
      )
      .then((markdown) => insertBlock(markdown, true));
  };
  const addPicture = async (): Promise<Outcome<string>> => {
    if (!file) return fail("Choose a picture first.");
    if (!alt.trim()) return fail("Say what the picture shows, for those who cannot see it.");
    if (file.size > limits.uploadBytes)
      return fail(`A picture can be ${limits.uploadBytes / 1e6} MB at most.`);
    const stored = await upload({ file });
    if (!stored.ok) return stored;
    insertBlock(pictureMarkdown(stored.value, alt));
    setAdding(false);
    setFile(undefined);
    setAlt("");
    return stored;
  };
  return (
    <div className="space-y-1.5">
      <GrowingTextarea
        ref={area}
        dir="auto"
        rows={5}
        className="input max-h-[60dvh] min-h-28"
        value={value}
        onChange={({ target }) => onChange(target.value)}
        onPaste={paste}
        {...box}
      />
      {leftOut.length > 0 && (
        <p role="status" className="hint">
          Left out of what you pasted: {leftOut.join(", and ")}.
        </p>
      )}
      {!box.disabled && !box.readOnly && (
        <div className="flex flex-wrap gap-1">
          <button
            type="button"
            className="btn btn-quiet btn-small"
            aria-expanded={adding}
            onClick={() => setAdding(!adding)}
          >
            <ImagePlus /> Add a picture
          </button>
          <button
            type="button"
            className="btn btn-quiet btn-small"
            onClick={() => insertBlock(emptyTable)}
          >
            <Table /> Add a table
          </button>
          {tools?.(insert)}
          {!previewed && value.trim() && (
            <button
              type="button"
              className="btn btn-quiet btn-small"
              aria-pressed={looking}
              onClick={() => setLooking(!looking)}
            >
              Show how it looks
            </button>
          )}
        </div>
      )}
      {adding && (
        <div className="space-y-2 rounded-lg border p-3">
          <input
            type="file"
            aria-label="Picture"
            accept="image/png,image/jpeg,image/webp,image/gif"
            className="input"
            onChange={({ target }) => setFile(target.files?.[0])}
          />
          <input
            aria-label="What the picture shows"
            placeholder="What the picture shows"
            maxLength={500}
            className="input"
            value={alt}
            onChange={({ target }) => setAlt(target.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              event.preventDefault();
              if (!pending) run(addPicture);
            }}
          />
          {outcome?.ok === false && <Result outcome={outcome} />}
          <button type="button" className="btn" disabled={pending} onClick={() => run(addPicture)}>
            {pending ? "Uploading…" : "Insert the picture"}
          </button>
        </div>
      )}
      {looking && value.trim() && (
        <div className="rounded-lg border p-3">
          <Prose text={value} />
        </div>
      )}
    </div>
  );
}
