import { useRef, useState } from "react";

interface History<T> {
  /** Edits in a row with the same `run`, such as the keystrokes in one field, are undone together. */
  record(before: T, run?: string): void;
  undo?(): void;
  redo?(): void;
}

const mostSteps = 100;

/** Undo and redo, since `saved` last changed. Going further back would also undo what a colleague or another tab did. */
export function useHistory<T>(value: T, set: (value: T) => void, saved: string): History<T> {
  const empty = { past: [] as T[], future: [] as T[], saved };
  const [kept, setKept] = useState(empty);
  const { past, future } = kept.saved === saved ? kept : empty;
  const lastRun = useRef<string>(undefined);
  const travel = (to: T | undefined, after: () => Omit<typeof empty, "saved">) =>
    to &&
    ((): void => {
      lastRun.current = undefined;
      setKept({ ...after(), saved });
      set(to);
    });
  return {
    record(before, run) {
      if (!run || run !== lastRun.current || past.length === 0)
        setKept({ past: [...past.slice(-mostSteps), before], future: [], saved });
      lastRun.current = run;
    },
    undo:
      travel(past.at(-1), () => ({ past: past.slice(0, -1), future: [...future, value] })) ||
      undefined,
    redo:
      travel(future.at(-1), () => ({ past: [...past, value], future: future.slice(0, -1) })) ||
      undefined,
  };
}
