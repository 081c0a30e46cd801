import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { type Combined, combine } from "@/core/basics/combine";

/** Where one account's unsaved edits of one thing are kept in this browser. */
interface Shelf {
  key: string;
  storage: "localStorage" | "sessionStorage";
  /** The fields that `combine` is to treat as wholes. */
  wholes?: string[];
}

/** Two answer keys would add up to a looser one, and a brief or a seat is known by its place. */
const wholeLists = ["key", "briefs", "seats"];

/** Every tab has the same edits of a design, so that none saves over them or launches the study without them. */
export function designShelf(account: string, study: string): Shelf {
  return {
    key: `unsaved ${account} design ${study}`,
    storage: "localStorage",
    wholes: wholeLists,
  };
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
  /** Goes up whenever another tab changes the edits. */
  changesElsewhere: number;
  set(value: T): void;
  discard(): void;
  /** Drops the edits once this value has been saved, apart from any that another tab made meanwhile. */
  settle(sent: T): void;
  /** Lays the edits over what has been saved since. */
  catchUp(): void;
  /** Leaves the edits on the screen, but does not bring them back on the next visit. */
  forget(): void;
}

const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

/** Edits that outlive a reload, a wrong click and someone else's save. */
export function useUnsaved<T>({ key, storage, wholes }: Shelf, saved: T): Unsaved<T> {
  const router = useRouter();
  const [edit, setEdit] = useState<Edit<T>>();
  const [changesElsewhere, setChangesElsewhere] = useState(0);
  const follow = useEffectEvent((): void => {
    const shelved = readShelf<T>({ key, storage });
    if (!differ(shelved, edit)) return;
    setEdit(shelved);
    setChangesElsewhere((count) => count + 1);
    // The other tab has saved, or may know of a later save than this one does.
    if (differ(shelved?.base, edit?.base)) router.refresh();
  });
  useEffect(() => {
    setEdit(readShelf<T>({ key, storage }));
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("storage", (event) => event.key === key && follow(), { signal });
    // A page that comes back from the browser's history has heard nothing in the meantime.
    addEventListener("pageshow", (event) => event.persisted && follow(), { signal });
    return () => listening.abort();
  }, [key, storage]);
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
    () => (overtaken ? combine(base, value, saved, wholes) : undefined),
    [overtaken, base, value, saved, wholes],
  );
  return {
    value,
    combined,
    dirty: Boolean(edit),
    overtaken,
    changesElsewhere,
    set: (next) => keep(base, next),
    discard: () => keep(saved, saved),
    settle: (sent) => keep(sent, readShelf<T>({ key, storage })?.value ?? sent),
    catchUp: () => keep(saved, (combined?.value ?? value) as T),
    forget,
  };
}
