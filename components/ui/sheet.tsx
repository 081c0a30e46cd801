import type { ReactNode } from "react";
import { Logo } from "./logo";

interface Props {
  title: string;
  eyebrow?: string;
  lang?: string;
  wide?: boolean;
  /** The sheet replaces another under the reader's finger, so for a moment it ignores taps. */
  follows?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

/** A page that is one card. */
export function Sheet({ title, eyebrow, lang, wide, follows, footer, children }: Props): ReactNode {
  // A discussion's question can be a page long. It scrolls, so that the button below it stays in view.
  const long = title.length > 100;
  return (
    <main
      lang={lang}
      className={`mx-auto flex flex-col gap-5 px-3 py-5 sm:py-16 ${wide ? "max-w-2xl" : "max-w-md"} ${follows ? "settling" : ""}`}
    >
      <Logo />
      <div className="card space-y-4 sm:p-7">
        <div>
          {eyebrow && <p className="hint mb-1">{eyebrow}</p>}
          <h1
            dir="auto"
            tabIndex={long ? 0 : -1}
            className={`words font-semibold tracking-tight ${long ? "max-h-[25dvh] overflow-y-auto sm:text-lg" : "text-xl outline-none"}`}
          >
            {title}
          </h1>
        </div>
        {children}
      </div>
      {footer}
    </main>
  );
}
