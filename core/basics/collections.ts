/** Groups rows by a key, keeping their order. Node 20 lacks `Map.groupBy`. */
export function byKey<T, K>(rows: readonly T[], key: (row: T) => K): Map<K, T[]> {
  const found = new Map<K, T[]>();
  for (const row of rows) if (!found.get(key(row))?.push(row)) found.set(key(row), [row]);
  return found;
}
