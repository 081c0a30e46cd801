import { type MouseEvent, useRef } from "react";

const doubleTapMs = 350;
const doubleTapPx = 16;

/**
 * A handler for `onClickCapture` that drops the second half of a double click on any button within.
 * It would undo the first half, or land on whatever has taken the button's place.
 */
export function useSingleClick(): (event: MouseEvent) => void {
  const last = useRef({ at: -Infinity, x: 0, y: 0 });
  return (event) => {
    const { detail: clicks, timeStamp: at, clientX: x, clientY: y, nativeEvent, target } = event;
    const before = last.current;
    last.current = { at, x, y };
    // Not every phone counts taps.
    const secondTap =
      (nativeEvent as PointerEvent).pointerType === "touch" &&
      at - before.at < doubleTapMs &&
      Math.hypot(x - before.x, y - before.y) < doubleTapPx;
    if (!(clicks > 1 || secondTap) || !(target as Element).closest("button, summary")) return;
    event.preventDefault();
    event.stopPropagation();
  };
}
