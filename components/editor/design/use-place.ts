import { useCallback, useEffect, useState } from "react";
import { parentOf } from "@/core/contract/form-paths";
import type { Pane } from "./workspace";

interface Place {
  chosen: string;
  pane: Pane;
  setPane(pane: Pane): void;
  choose(path: string): void;
  reveal(path: string): void;
}

/** Puts the cursor in a field, or in the nearest thing around it that is drawn. */
function focusOn(path: string): void {
  const field = document.querySelector(`[data-field="${CSS.escape(path)}"]`);
  const control =
    field?.querySelector<HTMLElement>("input, textarea, select") ?? field?.querySelector("button");
  if (!control && path) focusOn(parentOf(path));
  if (!control) return;
  control.closest("details")?.setAttribute("open", "");
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "center" });
  // The first keystroke replaces the words that a new item starts with.
  const box = control as HTMLInputElement;
  if (/^(New (page|question|topic)|Condition \d+)$/.test(box.value)) box.select?.();
}

/** Where in the design someone is working. */
export function usePlace(): Place {
  const [chosen, setChosen] = useState("title");
  const [pane, setPane] = useState<Pane>("Steps");
  const [wanted, setWanted] = useState<{ path: string }>();
  useEffect(() => wanted && focusOn(wanted.path), [wanted]);
  const choose = useCallback((path: string): void => {
    setChosen(path);
    setPane((shown) => (shown === "Steps" ? "Edit" : shown));
  }, []);
  // Another tab can link to a step, as the Plan tab does.
  useEffect(() => {
    if (location.hash) choose(location.hash.slice(1));
  }, [choose]);
  const reveal = (path: string): void => {
    setChosen(path);
    setPane("Edit");
    setWanted({ path });
  };
  return { chosen, pane, setPane, choose, reveal };
}
