"use client";

import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";

// Whether a wall is blank is kept in the browser, so that it takes no server, outlasts a reload,
// and can be set from the Class tab while the wall is on a second screen.

function subscribe(changed: () => void): () => void {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** Stands in for storage where a browser refuses it. */
const unstored = new Map<string, boolean>();

function isBlank(key: string): boolean {
  try {
    return unstored.get(key) ?? localStorage.getItem(key) === "true";
  } catch {
    return false;
  }
}

function toggle(key: string): void {
  const blank = !isBlank(key);
  try {
    localStorage.setItem(key, String(blank));
  } catch {
    unstored.set(key, blank);
  }
  // A browser tells only its other tabs of a change.
  dispatchEvent(new Event("storage"));
}

/** B or a full stop, as in slide shows, and so also a presenter's remote. On another alphabet's keyboard, the key in B's place. */
function blanks({ key, code, target, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const typing = target instanceof Element && target.closest("input, textarea, select");
  const isKey = /^[b.]$/i.test(key) || (code === "KeyB" && !/^[a-z]$/i.test(key));
  return isKey && !(typing || repeat || ctrlKey || metaKey || altKey);
}

/** Whether this class's wall is blank, which is unknown until the page has started, and a way to switch that. */
export function useBlanking(study: string): [boolean | undefined, () => void] {
  const key = `milliner-blank-wall ${study}`;
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => void (blanks(event) && toggle(key));
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [key]);
  const blank = useSyncExternalStore(
    subscribe,
    () => isBlank(key),
    () => undefined,
  );
  return [blank, () => toggle(key)];
}

/** For the Class tab. It reaches a wall that is open in the same browser. */
export function BlankWallButton({ study }: { study: string }): ReactNode {
  const [blank, switchBlank] = useBlanking(study);
  return (
    <button type="button" className="btn w-full" aria-keyshortcuts="B" onClick={switchBlank}>
      {blank ? <Eye /> : <EyeOff />} {blank ? "Show the wall again" : "Blank the wall"} (B)
    </button>
  );
}
