/** The keys that lead to a field. A list's items count from 0. */
export type Path = (string | number)[];

/** A path with one more key, as text. Forms and amendments know a field by this text. */
export function pathTo(parent: string, key: string | number): string {
  const part = typeof key === "number" ? `item ${key + 1}` : key;
  return parent ? `${parent} › ${part}` : part;
}

/** Such as `conditions › item 1 › name`. */
export const pathText = (path: Path): string => path.reduce<string>(pathTo, "");
