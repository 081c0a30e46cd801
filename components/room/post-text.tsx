import { useTranslations } from "next-intl";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { Contained } from "@/components/ui/contained";
import { firstChars } from "@/core/basics/text";
import { foldAfterChars } from "@/core/room/controls";
import { TypedText } from "./typed-text";

const Markdown = lazy(() => import("@/components/ui/markdown"));

const markup = /[*_`[\\>]|<https?:|^\s*(?:[-+#]|\d+[.)])\s/gm;
/** Deeply nested markup takes a parser a long time, and nobody means it. */
const mostMarks = 300;
const foldAfterLines = 30;

const opening = (text: string): string => `${firstChars(text, 300).split("\n", 10).join("\n")}…`;

interface Props {
  text: string;
  /** For facilitators and researchers. A person's post is shown as typed. */
  markdown?: boolean;
  fold: boolean;
  mentionable: string[];
}

/** The Markdown renderer is loaded only when a post first needs it. */
export function PostText({ text, markdown, fold, mentionable }: Props): ReactNode {
  const t = useTranslations("post");
  const [unfolded, setUnfolded] = useState(false);
  const foldable =
    fold && (text.length > foldAfterChars || text.split("\n").length > foldAfterLines);
  const shown = foldable && !unfolded ? opening(text) : text;
  const marks = (markdown && shown.match(markup)?.length) || 0;
  const typed = <TypedText text={shown} mentionable={mentionable} />;
  return (
    <>
      {/* Each line takes its own direction, and piled-up accents stay off other posts. */}
      <div className="words overflow-y-clip [&_:is(p,li)]:[unicode-bidi:plaintext]" dir="auto">
        {marks > 0 && marks <= mostMarks ? (
          <Contained fallback={typed}>
            <Suspense fallback={typed}>
              <Markdown text={shown} />
            </Suspense>
          </Contained>
        ) : (
          typed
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
