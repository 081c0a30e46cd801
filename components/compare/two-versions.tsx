import type { ReactNode } from "react";
import { clockTime } from "@/core/basics/text";
import type { TalkLine, VersionPost } from "@/core/contract/compare";

interface Props {
  talk: TalkLine[];
  titles: [string, string];
  versions: [VersionPost[], VersionPost[]];
  /** Notes that stand across both columns, each after the talk of its time. */
  marks?: { t: number; node: ReactNode }[];
  /** What goes under a post. `column` is 0 or 1. */
  under(post: VersionPost, column: number): ReactNode;
}

const columnLooks = ["border-accent/50 bg-tint", "border-edge bg-page sm:col-start-2"];

/** The talk once, and after each line what the two facilitators posted, side by side. */
export function TwoVersions({ talk, titles, versions, marks = [], under }: Props): ReactNode {
  // An opening comes before a line of the same instant, and any other post after it.
  const lineBefore = (t: number): number => talk.findLastIndex((line) => line.t <= (t || -1));
  const postsAfter = (index: number): ReactNode => {
    const columns = versions.map((posts) => posts.filter(({ t }) => lineBefore(t) === index));
    if (columns.every(({ length }) => length === 0)) return null;
    return (
      <div className="grid items-start gap-2 py-1 sm:grid-cols-2">
        {columns.map(
          (posts, column) =>
            posts.length > 0 && (
              <div
                key={titles[column]}
                className={`min-w-0 space-y-2 rounded-lg border px-3 py-2 ${columnLooks[column]}`}
              >
                {posts.map((post) => (
                  <div key={post.number} className="space-y-1">
                    <p className="words text-soft text-xs">
                      <span className="font-medium text-ink">{titles[column]}</span>
                      {post.agent && ` · ${post.agent}`} · {clockTime(post.t * 1000)}
                    </p>
                    <p className="words overflow-y-clip whitespace-pre-wrap" dir="auto">
                      {post.text}
                    </p>
                    {under(post, column)}
                  </div>
                ))}
              </div>
            ),
        )}
      </div>
    );
  };
  return (
    <div className="space-y-1 text-sm">
      {postsAfter(-1)}
      {talk.map(({ t, speaker, text }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line is known only by its place
        <div key={index} className="space-y-1">
          <p className="words overflow-y-clip whitespace-pre-wrap">
            <span className="text-soft text-xs tabular-nums">{clockTime(t * 1000)}</span>{" "}
            <bdi className="font-semibold">{speaker}:</bdi> <bdi>{text}</bdi>
          </p>
          {marks.map((mark) => lineBefore(mark.t || Number.EPSILON) === index && mark.node)}
          {postsAfter(index)}
        </div>
      ))}
    </div>
  );
}
