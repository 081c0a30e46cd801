"use client";

import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";

/** Lets a table scroll sideways, with an arrow on its edge while more of it lies beyond. Phones draw no scroll bar. */
export function WideTable({ children }: { children: ReactNode }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [goesOn, setGoesOn] = useState(false);
  useEffect(() => {
    const box = frame.current as HTMLDivElement;
    // In text that runs from the right, scrolling counts down from 0.
    const look = (): void =>
      setGoesOn(box.scrollWidth - box.clientWidth - Math.abs(box.scrollLeft) > 4);
    const sizes = new ResizeObserver(look);
    for (const element of [box, ...box.children]) sizes.observe(element);
    box.addEventListener("scroll", look);
    return () => {
      sizes.disconnect();
      box.removeEventListener("scroll", look);
    };
  }, []);
  return (
    <div className="relative my-3 overflow-hidden rounded-lg border">
      <div ref={frame} tabIndex={0} className="overflow-x-auto -outline-offset-2">
        {children}
      </div>
      {goesOn && (
        <div
          data-more
          className="pointer-events-none absolute inset-y-0 end-0 w-10 bg-linear-to-l from-surface pt-1 rtl:-scale-x-100"
        >
          <ChevronRight className="ms-auto size-6 rounded-full bg-accent p-0.5 text-surface rtl:ms-0" />
        </div>
      )}
    </div>
  );
}
