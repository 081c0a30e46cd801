import { useEffect, useMemo, useState } from "react";
import { type Combined, combine } from "@/core/basics/combine";

/** Where one account's unsaved edits of one thing are kept in this browser. */
export interface Shelf {
  key: string;
  storage: "localStorage" | "sessionStorage";
}

/** Every tab can see a design's edits, so that none launches the study without them. */
export function designShelf(account: string, study: string): Shelf {
  return { key: `unsaved ${account} design ${study}`, storage: "localStorage" };
}

export function facilitatorShelf(account: string, source: string): Shelf {
  return { key: `unsaved ${account} facilitator ${source}`, storage: "sessionStorage" };
}

interface Edit<T> {
  /** What was saved when the editing began. */
  base: T;
  value: T;
}

export function readShelf<T>({ key, storage }: Shelf): Edit<T> | undefined {
  return JSON.parse(window[storage].getItem(key) ?? "null") ?? undefined;
}

interface Unsaved<T> {
  value: T;
  dirty: boolean;
  /** Something else has been saved since the editing began. */
  overtaken: boolean;
  /** If so, what laying the edits over it would give. */
  combined?: Combined;
  set(value: T): void;
  discard(): void;
  /** Lays the edits over what has been saved since. */
  catchUp(): void;
  /** Leaves the edits on the screen, but does not bring them back on the next visit. */
  forget(): void;
}

const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** Edits that outlive a reload, a wrong click and someone else's save. */
export function useUnsaved<T>({ key, storage }: Shelf, saved: T): Unsaved<T> {
  const [edit, setEdit] = useState<Edit<T>>();
  useEffect(() => setEdit(readShelf<T>({ key, storage })), [key, storage]);
  const forget = (): void => window[storage].removeItem(key);
  const keep = (base: T, value: T): void => {
    const next = differ(value, saved) && differ(value, base) ? { base, value } : undefined;
    setEdit(next);
    if (next) window[storage].setItem(key, JSON.stringify(next));
    else forget();
  };
  const { base, value } = edit ?? { base: saved, value: saved };
  const overtaken = useMemo(() => differ(base, saved), [base, saved]);
  const combined = useMemo(
    () => (overtaken ? combine(base, value, saved) : undefined),
    [overtaken, base, value, saved],
  );
  return {
    value,
    combined,
    dirty: Boolean(edit),
    overtaken,
    set: (next) => keep(base, next),
    discard: () => keep(saved, saved),
    catchUp: () => keep(saved, (combined?.value ?? value) as T),
    forget,
  };
}
