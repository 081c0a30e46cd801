import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** Ends the row of a step or a card that has a problem in it. */
export function ProblemMark(): ReactNode {
  return (
    <CircleAlert
      role="img"
      aria-label="has a problem"
      className="ms-auto size-4 shrink-0 text-bad"
    />
  );
}
