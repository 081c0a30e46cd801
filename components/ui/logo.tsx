import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 font-semibold tracking-tight">
      <svg viewBox="0 0 24 24" className="size-6" aria-hidden="true">
        <rect width="24" height="24" rx="6" className="fill-accent" />
        <path d="M8 6h8l-.6 9H8.600zM4.500 16h15v2h-15z" className="fill-on-accent" />
      </svg>
      Milliner
    </span>
  );
}
