interface BatchRules<Item, Result> {
  /** Does the work for several items at once, and gives their results in the same order. */
  work(items: Item[]): Promise<Result[]>;
  /** Two items that share a key are never in one batch, so the later sees what the earlier did. */
  keysOf(item: Item): string[];
  most: number;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Lets work share a statement or a commit. An item that comes alone starts at once, and those that come meanwhile
 * go together in the next batch, so the busier a server is, the less each costs it.
 */
export class Batches<Item, Result> {
  private waiting: Waiting<Item, Result>[] = [];
  private working = false;

  constructor(private readonly rules: BatchRules<Item, Result>) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (!this.working) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.working = true;
    while (this.waiting.length > 0) await this.settle(this.take());
    this.working = false;
  }

  private take(): Waiting<Item, Result>[] {
    const batch: Waiting<Item, Result>[] = [];
    const seen = new Set<string>();
    this.waiting = this.waiting.filter((entry) => {
      if (batch.length >= this.rules.most) return true;
      const keys = this.rules.keysOf(entry.item);
      const waits = keys.some((key) => seen.has(key));
      for (const key of keys) seen.add(key);
      if (!waits) batch.push(entry);
      return waits;
    });
    return batch;
  }

  private async settle(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.rules.work(batch.map(({ item }) => item));
      for (const [index, { resolve }] of batch.entries()) resolve(results[index] as Result);
    } catch (error) {
      // Postgres's codes for bad data (22), a broken constraint (23) and a deadlock (40), which may be one item's doing.
      const isolable = /^(22|23|40)/.test((error as { code?: string }).code ?? "");
      if (isolable && batch.length > 1) for (const entry of batch) await this.settle([entry]);
      else for (const { reject } of batch) reject(error);
    }
  }
}

/**
 * Makes a look-up by one key out of a look-up by many, so that those asked for in a rush share a query.
 * Nothing is remembered: each query starts after everyone in it has asked.
 */
export function lookUpTogether<Value>(
  read: (keys: string[]) => Promise<Map<string, Value>>,
): (key: string) => Promise<Value | undefined> {
  const batches = new Batches<string, Value | undefined>({
    async work(keys) {
      const found = await read([...new Set(keys)]);
      return keys.map((key) => found.get(key));
    },
    keysOf: () => [],
    most: 500,
  });
  return (key) => batches.add(key);
}
