import { ArrowDown, ArrowUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";

interface Props<Item> {
  order: Item[];
  labelOf(item: Item): string;
  /** The order is the person's own, and not just the one that they were first shown. */
  chosen: boolean;
  onOrder(order: Item[]): void;
}

/** A list that is put in order with arrows, which work with a finger, a keyboard and a screen reader alike. */
export function OrderList<Item extends string | number>({
  order,
  labelOf,
  chosen,
  onOrder,
}: Props<Item>): ReactNode {
  const t = useTranslations("ranking");
  const [said, setSaid] = useState("");
  const mover = (item: Item, index: number, by: -1 | 1): ReactNode => {
    const to = index + by;
    const blocked = to < 0 || to >= order.length;
    return (
      <button
        type="button"
        className="btn btn-quiet size-11 shrink-0 px-0 aria-disabled:opacity-30"
        aria-label={t(by < 0 ? "moveUp" : "moveDown", { item: labelOf(item) })}
        // Unlike a disabled button, it keeps the focus when its item reaches the end.
        aria-disabled={blocked}
        onClick={({ currentTarget }) => {
          if (blocked) return;
          flushSync(() => onOrder(order.with(index, order[to] as Item).with(to, item)));
          setSaid(t("movedTo", { item: labelOf(item), place: to + 1 }));
          currentTarget.focus();
        }}
      >
        {by < 0 ? <ArrowUp /> : <ArrowDown />}
      </button>
    );
  };
  return (
    <div className="relative">
      <ol className="grid gap-1.5">
        {order.map((item, index) => (
          <li
            key={item}
            className={`flex items-center gap-2 rounded-lg border ps-3 ${chosen ? "border-accent bg-tint" : "bg-surface"}`}
          >
            <span className="w-5 shrink-0 text-soft tabular-nums">{index + 1}</span>
            <span dir="auto" className="words min-w-0 flex-1 whitespace-pre-line py-2">
              {labelOf(item)}
            </span>
            <span className={`flex ${labelOf(item).length > 80 ? "flex-col" : ""}`}>
              {mover(item, index, -1)}
              {mover(item, index, 1)}
            </span>
          </li>
        ))}
      </ol>
      <p role="status" className="sr-only">
        {said}
      </p>
    </div>
  );
}
