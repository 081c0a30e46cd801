"use client";

import type { ReactNode } from "react";
import { ActionButton, Form } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import { shortenedTo } from "@/core/basics/text";
import type { Code } from "@/core/contract/coding";

export interface Entry extends Code {
  posts: number[];
  /** The posts that a researcher added, and those that one took away. */
  added: number[];
  removed: number[];
}

interface Props {
  entry: Entry;
  /** Every post that an entry can apply to. */
  posts: { seq: number; name?: string; text: string }[];
  /** Absent for someone who may only look. */
  correct?(values: object): Promise<Outcome>;
}

export function Citations({ entry, posts, correct }: Props): ReactNode {
  const others = posts.filter(({ seq }) => !entry.posts.includes(seq));
  const code = entry.name;
  return (
    <>
      {posts
        .filter(({ seq }) => entry.posts.includes(seq) || entry.removed.includes(seq))
        .map(({ seq, name, text }) => {
          const removed = entry.removed.includes(seq);
          return (
            <div key={seq} className="flex flex-wrap items-start gap-2 text-sm">
              <p className="words min-w-0 flex-1 basis-48">
                <a className="link" href={`#post-${seq}`}>
                  {name}
                </a>
                : {removed ? <del className="text-soft">{text}</del> : text}
              </p>
              {removed && <span className="tag">Removed by a researcher</span>}
              {entry.added.includes(seq) && <span className="tag">Cited by a researcher</span>}
              {correct && (
                <ActionButton
                  className="btn btn-small"
                  action={() => correct({ code, post: seq, applies: removed })}
                >
                  {removed ? "Put back" : "Remove"}
                </ActionButton>
              )}
            </div>
          );
        })}
      {correct && others.length > 0 && (
        <Form
          key={entry.posts.join()}
          secondary
          action={({ post }) => correct({ code, post, applies: true })}
          submit="Cite"
          className="flex flex-wrap items-center gap-2"
        >
          <select
            name="post"
            required
            defaultValue=""
            aria-label={`A post to cite for ${code}`}
            className="input flex-1 basis-48"
          >
            <option value="" disabled>
              Choose a post that was missed
            </option>
            {others.map(({ seq, name, text }) => (
              <option key={seq} value={seq}>
                {name}: {shortenedTo(text, 70)}
              </option>
            ))}
          </select>
        </Form>
      )}
    </>
  );
}
