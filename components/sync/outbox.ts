import { nanoid } from "nanoid";
import type { ClientCommand } from "@/core/contract/protocol";
import type { Refusal } from "@/core/room/refusal";

export interface Outgoing {
  id: string;
  order: number;
  command: ClientCommand;
  /** The server will not take it. It stays so that its text is not lost. */
  refusal?: Refusal;
}

export type Shelf = Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">;

/** Commands that are not yet confirmed. Each has its own key, so two tabs never overwrite each other. */
export class Outbox {
  items: Outgoing[] = [];

  constructor(
    private readonly prefix: string,
    private readonly shelf?: Shelf,
  ) {
    if (!shelf) return;
    const keys = Array.from({ length: shelf.length }, (_, index) => shelf.key(index) ?? "");
    this.items = keys
      .filter((key) => key.startsWith(prefix))
      .map((key) => JSON.parse(shelf.getItem(key) as string) as Outgoing)
      .sort((a, b) => a.order - b.order);
  }

  add(command: ClientCommand, now: number): void {
    const order = Math.max(now, (this.items.at(-1)?.order ?? 0) + 1);
    const item = { id: nanoid(12), order, command };
    this.items = [...this.items, item];
    this.keep(item);
  }

  refuse(item: Outgoing, refusal: Refusal): void {
    const refused = { ...item, refusal };
    this.items = this.items.map((each) => (each.id === item.id ? refused : each));
    this.keep(refused);
  }

  remove(id: string | undefined): void {
    if (!this.items.some((item) => item.id === id)) return;
    this.items = this.items.filter((item) => item.id !== id);
    this.shelf?.removeItem(this.prefix + id);
  }

  private keep(item: Outgoing): void {
    try {
      this.shelf?.setItem(this.prefix + item.id, JSON.stringify(item));
    } catch {
      // With storage full it is still sent. It only would not survive a reload.
    }
  }
}
