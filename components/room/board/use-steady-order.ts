import { type DOMAttributes, useEffect, useRef, useState } from "react";
import type { Option } from "@/core/room/state";

/** A finger that has lifted is often about to come down again. */
const afterTouchMs = 2_500;

/**
 * The options in their ranked order, except while a pointer is over the list or someone types in it.
 * Then the cards keep their places, and new ones go last. The handlers are for the list.
 */
export function useSteadyOrder(ranked: Option[]): [Option[], DOMAttributes<HTMLElement>] {
  const [pointing, setPointing] = useState(false);
  const [typingIn, setTypingIn] = useState<Element>();
  const [order, setOrder] = useState<number[]>([]);
  const release = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(release.current), []);

  // A box that is taken away while it has the focus sends no blur.
  const held = pointing || typingIn?.isConnected;
  const place = ({ id }: Option): number => (order.includes(id) ? order.indexOf(id) : order.length);
  const shown = held ? ranked.toSorted((a, b) => place(a) - place(b)) : ranked;
  const ids = shown.map(({ id }) => id);
  if (String(ids) !== String(order)) setOrder(ids);

  const hold = (): void => {
    clearTimeout(release.current);
    setPointing(true);
  };
  const letGo = (afterMs: number): void => {
    clearTimeout(release.current);
    release.current = setTimeout(() => setPointing(false), afterMs);
  };
  return [
    shown,
    {
      onPointerOver: hold,
      onPointerLeave: ({ pointerType }) => letGo(pointerType === "mouse" ? 0 : afterTouchMs),
      // Scrolling ends a finger's pointer events while it is still down.
      onTouchMove: hold,
      onTouchEnd: () => letGo(afterTouchMs),
      onFocus: ({ target }) => setTypingIn(target.matches("input, select") ? target : undefined),
      onBlur: () => setTypingIn(undefined),
    },
  ];
}
