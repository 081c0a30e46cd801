import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { firstChars } from "@/core/basics/text";
import { foldAfterChars } from "@/core/room/controls";
import { TypedText, type TypedTextProps } from "./typed-text";

const foldAfterLines = 30;

const opening = (text: string): string => `${firstChars(text, 300).split("\n", 10).join("\n")}…`;

export function PostText({ text, fold, ...rest }: TypedTextProps & { fold: boolean }): ReactNode {
  const t = useTranslations("post");
  const [unfolded, setUnfolded] = useState(false);
  const foldable =
    fold && (text.length > foldAfterChars || text.split("\n").length > foldAfterLines);
  return (
    <>
      {/* Each line takes its own direction, and piled-up accents stay off other posts. */}
      <div className="words overflow-y-clip [&_p]:[unicode-bidi:plaintext]" dir="auto">
        <TypedText text={foldable && !unfolded ? opening(text) : text} {...rest} />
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
