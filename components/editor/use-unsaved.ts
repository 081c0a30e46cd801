import { useEffect, useState } from "react";

/** State that outlives a reload or a wrong click, until what it started from has changed. */
export function useUnsaved<T>(
  name: string,
  saved: T,
): [value: T, set: (value: T) => void, dirty: boolean] {
  const base = JSON.stringify(saved);
  const [edit, setEdit] = useState<{ base: string; value: T }>();
  useEffect(
    () => setEdit(JSON.parse(sessionStorage.getItem(`unsaved ${name}`) ?? "null") ?? undefined),
    [name],
  );
  const set = (value: T): void => {
    setEdit({ base, value });
    sessionStorage.setItem(`unsaved ${name}`, JSON.stringify({ base, value }));
  };
  const value = edit?.base === base ? edit.value : saved;
  return [value, set, JSON.stringify(value) !== base];
}
