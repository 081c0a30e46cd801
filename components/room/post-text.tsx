import { useTranslations } from "next-intl";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { escapeRegExp } from "@/core/basics/text";
import { foldAfterChars } from "@/core/room/controls";

const Markdown = lazy(() => import("@/components/ui/markdown"));

const markup = /[*_`[\\>]|<https?:|^\s*(?:[-+#]|\d+[.)])\s/gm;
/** Deeply nested markup takes a parser a long time, and nobody means it. */
const mostMarks = 300;

function Plain({ text, mentionable }: { text: string; mentionable: string[] }): ReactNode {
  const mention = mentionable.map((name) => `@${escapeRegExp(name)}`).join("|");
  const parts =
    text.includes("@") && mention ? text.split(new RegExp(`(${mention})`, "i")) : [text];
  return (
    <p className="whitespace-pre-wrap">
      {parts.map((part, index) =>
        index % 2 ? (
          // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text never move
          <span key={index} className="font-medium text-accent">
            {part}
          </span>
        ) : (
          part
        ),
      )}
    </p>
  );
}

/** The Markdown renderer is loaded only when a post first needs it. */
export function PostText({
  text,
  fold,
  mentionable,
}: {
  text: string;
  fold: boolean;
  mentionable: string[];
}): ReactNode {
  const t = useTranslations("post");
  const [unfolded, setUnfolded] = useState(false);
  const foldable = fold && text.length > foldAfterChars;
  const shown = foldable && !unfolded ? `${[...text].slice(0, 300).join("")}…` : text;
  const marks = shown.match(markup)?.length ?? 0;
  const plain = <Plain text={shown} mentionable={mentionable} />;
  const isMarkdown = marks > 0 && marks <= mostMarks && !/(?:[-+*>]\s+|\d+[.)]\s+){12}/.test(shown);
  return (
    <>
      <div dir="auto" className="words">
        {isMarkdown ? (
          <Suspense fallback={plain}>
            <Markdown text={shown} />
          </Suspense>
        ) : (
          plain
        )}
      </div>
      {foldable && (
        <button
          type="button"
          className="link min-h-6 text-sm"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {t(unfolded ? "less" : "more")}
        </button>
      )}
    </>
  );
}
