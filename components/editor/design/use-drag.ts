import { type HTMLAttributes, useState } from "react";
import { kindOf } from "./items";

type Handlers = HTMLAttributes<HTMLElement> & { "data-over"?: "" };

/** Lets an item be dropped on another of its kind. Its menu does the same for a keyboard or a finger. */
export function useDrag(path: string, move?: (from: string, to: string) => void): Handlers {
  const [over, setOver] = useState(false);
  const type = `application/x-milliner-${kindOf(path).toLowerCase()}`;
  if (!move) return {};
  return {
    draggable: true,
    "data-over": over ? "" : undefined,
    onDragStart: ({ dataTransfer }) => dataTransfer.setData(type, path),
    onDragOver(event) {
      if (!event.dataTransfer.types.includes(type)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event) {
      event.preventDefault();
      setOver(false);
      const from = event.dataTransfer.getData(type);
      if (from && from !== path) move(from, path);
    },
  };
}
