import { createElement, Fragment, type ReactNode } from "react";
import { type Span, spansOf } from "@/core/room/formatting";

function draw(span: Span): ReactNode {
  switch (span.kind) {
    case "text":
      return span.text;
    case "bold":
      return createElement("strong", null, ...span.spans.map(draw));
    case "code":
      return <code>{span.text}</code>;
    case "mention":
      return <span className="font-medium text-accent">{span.text}</span>;
    case "link":
      return (
        <a href={span.text} target="_blank" rel="noreferrer nofollow">
          {span.text}
        </a>
      );
  }
}

/** A text as it was typed. */
export function TypedText({
  text,
  mentionable,
}: {
  text: string;
  mentionable: string[];
}): ReactNode {
  const spans = createElement(Fragment, null, ...spansOf(text, mentionable).map(draw));
  return <p className="whitespace-pre-wrap">{spans}</p>;
}
