"use client";

import { type ReactNode, useEffect, useRef } from "react";

/** Keeps alerts at the top of the window. Whatever else sticks there starts at `--below-bars`. */
export function StickyBars({ children }: { children: ReactNode }): ReactNode {
  const bars = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const { style } = document.documentElement;
    const watcher = new ResizeObserver(([entry]) =>
      style.setProperty("--below-bars", `${entry?.contentRect.height ?? 0}px`),
    );
    if (bars.current) watcher.observe(bars.current);
    return () => {
      watcher.disconnect();
      style.removeProperty("--below-bars");
    };
  }, []);
  return (
    <div ref={bars} className="sticky top-0 z-20 print:hidden">
      {children}
    </div>
  );
}
