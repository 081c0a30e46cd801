import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Check, Field } from "@/components/ui/field";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { Empty, Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";

export function DatasetDownload({
  id,
  demographics,
}: {
  id: string;
  demographics?: boolean;
}): ReactNode {
  return (
    <Section
      title="Dataset"
      hint="CSV tables, a codebook, a dataset card, JSON lines, a ConvoKit corpus and a transcript. It has no outside ids, and free text is masked."
    >
      <form action={`/console/datasets/${id}`} className="space-y-3">
        {demographics && (
          <Check
            name="demographics"
            label="Include joined Prolific demographics, which may identify people"
          />
        )}
        <button type="submit" className="btn btn-primary">
          <Download /> Download the dataset
        </button>
      </form>
      <p className="words hint">
        A large one takes a moment to start. From a terminal:{" "}
        <code>npx milliner export {id} --out DIR</code>
      </p>
    </Section>
  );
}

const kinds: Record<string, string> = {
  email: "E-mail address",
  phone: "Phone number",
  id: "Id",
  name: "Name",
  masked: "Added by you",
};

interface Props {
  masks: { text: string; kind: string; kept: boolean }[];
  mask(values: Values): Promise<Outcome>;
  keep(values: Values): Promise<Outcome>;
}

export function MaskReview({ masks, mask, keep }: Props): ReactNode {
  return (
    <Section
      title="Masks"
      hint="Patterns cannot catch everything. Read the transcript before you publish, and add what they missed."
    >
      {masks.length === 0 && (
        <Empty>No address, number, id or known name was found in free text.</Empty>
      )}
      <ul className="divide-y">
        {masks.map(({ text, kind, kept }) => (
          <li key={text} className="flex flex-wrap items-center gap-2 py-2 text-sm">
            <span className="words min-w-0 flex-1 basis-40">{text}</span>
            <span className="tag">{kinds[kind]}</span>
            {kept && <span className="tag bg-warn-tint text-warn">Not masked</span>}
            <ActionButton
              className="btn btn-small"
              action={(kept ? mask : keep).bind(null, { text })}
            >
              {kept ? "Mask it" : "Undo the mask"}
            </ActionButton>
          </li>
        ))}
      </ul>
      <Form
        secondary
        key={masks.length}
        action={mask}
        submit="Add a mask"
        className="max-w-xl space-y-2"
      >
        <Field
          label="Text to mask"
          hint="As whole words, in any letter case. It is listed above if it is found."
        >
          <input name="text" required className="input" />
        </Field>
      </Form>
    </Section>
  );
}

interface ReviewProps {
  posts: { roomId: string; postSeq: number; hidden: boolean; text: string }[];
  settle(input: { discussion: string; postSeq: number; erase: boolean }): Promise<Outcome>;
}

export function PostReview({ posts, settle }: ReviewProps): ReactNode {
  if (posts.length === 0) return null;
  return (
    <Section
      title="Posts to review"
      hint="Until you clear a post, exports leave out its text, and the model's reasoning from there on."
    >
      <ul className="divide-y">
        {posts.map(({ roomId, postSeq, hidden, text }) => (
          <li
            key={`${roomId} ${postSeq}`}
            className="flex flex-wrap items-center gap-2 py-2 text-sm"
          >
            <a
              className="words min-w-0 flex-1 basis-64 hover:underline"
              href={`/console/discussions/${roomId}#post-${postSeq}`}
            >
              {text || "Erased"}
            </a>
            <span className="tag">{hidden ? "Hidden" : "May quote someone who withdrew"}</span>
            <ActionButton
              className="btn btn-small"
              action={settle.bind(null, { discussion: roomId, postSeq, erase: false })}
            >
              Clear for export
            </ActionButton>
            <ActionButton
              className="btn btn-small btn-danger"
              confirm="Erase this post's text, and the model's reasoning from there on, for good?"
              action={settle.bind(null, { discussion: roomId, postSeq, erase: true })}
            >
              Erase
            </ActionButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}
