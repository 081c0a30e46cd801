import { useEffect, useRef } from "react";

/** About the time that it takes to notice a change and hold back a tap. */
const reactionMs = 700;

/**
 * Gives a list as it was on screen a moment ago, so that a tap does not answer for what appeared
 * under the finger. If the list was empty then, the tap can only be meant for the present one.
 */
export function useSeen<Item>(list: Item[]): () => Item[] {
  const seen = useRef(list);
  useEffect(() => {
    if (list.length === 0) seen.current = list;
    setTimeout(() => {
      seen.current = list;
    }, reactionMs);
  }, [list]);
  return () => (seen.current.length > 0 ? seen.current : list);
}
