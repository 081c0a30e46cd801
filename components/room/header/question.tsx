import { ChevronDown } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useActions } from "@/components/room/parts/context";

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
    <div className="flex min-w-0 flex-1 items-start @xl:block">
      <Title
        ref={title}
        dir="auto"
        tabIndex={unfolded ? 0 : undefined}
        className={`words min-w-0 whitespace-pre-line font-semibold text-sm leading-snug @xl:text-lg ${unfolded ? "max-h-[30dvh] overflow-y-auto" : "line-clamp-2"}`}
      >
        {text}
      </Title>
      {(cut || unfolded) && (
        <button
          type="button"
          className="link min-h-6 shrink-0 text-xs @max-xl:min-h-9"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          <ChevronDown className={`mx-1 size-4 @xl:hidden ${unfolded ? "rotate-180" : ""}`} />
          <span className="@max-xl:sr-only">{t(unfolded ? "foldQuestion" : "wholeQuestion")}</span>
        </button>
      )}
    </div>
  );
}
