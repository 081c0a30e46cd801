import { createElement, Fragment, type ReactNode } from "react";
import { type Formatting, type Span, spansOf } from "@/core/room/formatting";

export interface TypedTextProps extends Formatting {
  text: string;
  /** Goes to the post that a citation's number stands for, counting from 1. */
  onCitation?(number: number): void;
}

/** A text as it was typed. */
export function TypedText({ text, onCitation, ...formatting }: TypedTextProps): ReactNode {
  const draw = (span: Span): ReactNode => {
    switch (span.kind) {
      case "text":
        return span.text;
      case "bold":
      case "italic":
        return createElement(span.kind === "bold" ? "strong" : "em", null, ...span.spans.map(draw));
      case "code":
        return <code>{span.text}</code>;
      case "mention":
        return <span className="font-medium text-accent">{span.text}</span>;
      case "link": {
        const href = /^www/i.test(span.text) ? `https://${span.text}` : span.text;
        return (
          <a href={href} target="_blank" rel="noreferrer nofollow">
            {span.text}
          </a>
        );
      }
      case "citation": {
        const number = Number(span.text);
        if (number < 1 || number > (formatting.cited ?? 0)) return span.text;
        return (
          <button type="button" className="link min-w-6" onClick={() => onCitation?.(number)}>
            {span.text}
          </button>
        );
      }
    }
  };
  const spans = createElement(Fragment, null, ...spansOf(text, formatting).map(draw));
  return <p className="whitespace-pre-wrap">{spans}</p>;
}
