import { Braces, Plus } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { Field } from "@/components/ui/field";
import { GrowingTextarea } from "@/components/ui/growing-textarea";
import { insertAtCursor, MarkdownField } from "@/components/ui/markdown-field";
import { Menu, MenuItem, MenuNote } from "@/components/ui/menu";
import { useAction } from "@/components/ui/use-action";
import { limits } from "@/core/basics/limits";
import { pathTo } from "@/core/basics/paths";
import type { QuoteChoice } from "@/core/contract/preview";
import { sizeRange } from "@/core/study/group-size";
import { type FieldProps, useEditor } from "./context";
import { Frame, useHint } from "./frame";
import { ItemMenu } from "./item-menu";

// The controls for texts that can quote what people have answered.

interface QuoteProps {
  path: string;
  insert(mark: string): void;
}

function Quotes({ path, insert }: QuoteProps): ReactNode {
  const { design, listQuotes } = useEditor();
  const { outcome, run } = useAction<QuoteChoice[]>();
  const ask = useEffectEvent(() => run(() => listQuotes({ design, field: path })));
  useEffect(() => ask(), []);
  if (!outcome) return <MenuNote>Looking for what is known at this step…</MenuNote>;
  if (!outcome.ok) return <MenuNote>{outcome.error}</MenuNote>;
  if (outcome.value.length === 0)
    return (
      <MenuNote>Nothing is known yet at this step. Ask a question on an earlier page.</MenuNote>
    );
  return outcome.value.map(({ mark, what, from }) => (
    <MenuItem key={mark} onChoose={() => insert(mark)}>
      <span className="min-w-0">
        {what} <span className="block truncate text-soft text-xs">{from}</span>
      </span>
    </MenuItem>
  ));
}

function QuoteMenu(props: QuoteProps): ReactNode {
  const button = (
    <button type="button" className="btn btn-quiet btn-small">
      <Braces /> Insert a quote
    </button>
  );
  return (
    <Menu button={button}>
      <Quotes {...props} />
    </Menu>
  );
}

export function MarkdownText({ schema, path, value = "" }: FieldProps<string>): ReactNode {
  const { set, upload, locked } = useEditor();
  return (
    <div className="col-span-full">
      <Field label={schema.title ?? ""} hint={useHint(path, schema.description)}>
        <MarkdownField
          previewed
          readOnly={locked}
          value={value}
          upload={upload}
          onChange={(text) => set(path, text)}
          // Nothing is known before consent.
          tools={(insert) => path !== "consent" && <QuoteMenu path={path} insert={insert} />}
        />
      </Field>
    </div>
  );
}

export function QuotingText({ schema, path, value = "" }: FieldProps<string>): ReactNode {
  const { set, locked } = useEditor();
  const box = useRef<HTMLTextAreaElement>(null);
  const onChange = (text: string): void => set(path, text);
  const insert = (mark: string): void => {
    if (box.current) insertAtCursor(box.current, mark, onChange);
  };
  return (
    <div className="relative col-span-full">
      <Field label={schema.title ?? ""} hint={useHint(path, schema.description)}>
        <GrowingTextarea
          ref={box}
          dir="auto"
          rows={schema.widget === "textarea" ? 5 : 1}
          className={`input block max-h-96 ${schema.widget === "textarea" ? "min-h-24" : "resize-none"}`}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
      {!locked && (
        <div className="end-0 -top-1.5 sm:absolute">
          <QuoteMenu path={path} insert={insert} />
        </div>
      )}
    </div>
  );
}

/** A box for each seat. The preview follows the seat whose brief is being written. */
export function Briefs(props: FieldProps<string[]>): ReactNode {
  const { schema, path, value: briefs = [] } = props;
  const { design, locked, set, reveal, showSeat } = useEditor();
  const lacking =
    Math.floor(Math.min(sizeRange(design.groupSize).min, limits.roomPeople)) - briefs.length;
  return (
    <Frame own schema={schema} path={path}>
      {briefs.map((brief, seat) => {
        const [at, title] = [pathTo(path, seat), `Brief for seat ${seat + 1}`];
        return (
          <div
            key={at}
            data-field={at}
            className="relative rounded-lg border p-3"
            onFocusCapture={() => showSeat(seat)}
          >
            <MarkdownText {...props} schema={{ title }} path={at} value={brief} />
            <div className="absolute end-1.5 top-1.5">
              {!locked && <ItemMenu path={at} name={title} />}
            </div>
          </div>
        );
      })}
      {!locked && lacking > 0 && (
        <button
          type="button"
          className="btn btn-small"
          onClick={() => {
            set(path, [...briefs, ...Array(lacking).fill("")]);
            reveal(pathTo(path, briefs.length));
          }}
        >
          <Plus /> Add a brief for each {briefs.length > 0 && "other"} seat
        </button>
      )}
    </Frame>
  );
}
