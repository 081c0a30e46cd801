import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useActions } from "./context";

/** A long question is folded, and scrolls when unfolded, so that it always leaves room for the chat. */
export function Question({ text }: { text: string }): ReactNode {
  const t = useTranslations("room");
  const Title = useActions().seat ? "h1" : "h2";
  const title = useRef<HTMLHeadingElement>(null);
  const [unfolded, setUnfolded] = useState(false);
  const [cut, setCut] = useState(false);
  useEffect(() => {
    const box = title.current as HTMLHeadingElement;
    const observer = new ResizeObserver(() => setCut(box.scrollHeight > box.clientHeight + 4));
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  return (
    <div className="min-w-0 flex-1 basis-56">
      <Title
        ref={title}
        dir="auto"
        tabIndex={unfolded ? 0 : undefined}
        className={`words whitespace-pre-line font-semibold leading-snug sm:text-lg ${unfolded ? "max-h-[30dvh] overflow-y-auto" : "line-clamp-2"}`}
      >
        {text}
      </Title>
      {(cut || unfolded) && (
        <button
          type="button"
          className="link min-h-6 text-xs"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {t(unfolded ? "foldQuestion" : "wholeQuestion")}
        </button>
      )}
    </div>
  );
}
