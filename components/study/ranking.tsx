import { ArrowDown, ArrowUp, Check } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";

interface Props {
  /** In the order in which this person first sees them. */
  choices: string[];
  /** Absent until they have moved something or kept the order, so that a shuffle is never an answer. */
  ranked?: string[];
  onRank(order: string[]): void;
}

export function Ranking({ choices, ranked, onRank }: Props): ReactNode {
  const t = useTranslations("study.survey");
  const [said, setSaid] = useState("");
  const order = ranked?.length === choices.length ? ranked : choices;
  const mover = (item: string, index: number, by: -1 | 1): ReactNode => {
    const to = index + by;
    const blocked = to < 0 || to >= order.length;
    return (
      <button
        type="button"
        className="btn btn-quiet size-11 shrink-0 px-0 aria-disabled:opacity-30"
        aria-label={t(by < 0 ? "moveUp" : "moveDown", { item })}
        // Unlike a disabled button, it keeps the focus when its item reaches the end.
        aria-disabled={blocked}
        onClick={({ currentTarget }) => {
          if (blocked) return;
          flushSync(() => onRank(order.with(index, order[to] as string).with(to, item)));
          setSaid(t("movedTo", { item, place: to + 1 }));
          currentTarget.focus();
        }}
      >
        {by < 0 ? <ArrowUp /> : <ArrowDown />}
      </button>
    );
  };
  return (
    <div className="space-y-2">
      <p className="hint">{t("ranking")}</p>
      <ol className="grid gap-1.5">
        {order.map((item, index) => (
          <li
            key={item}
            className={`flex items-center gap-2 rounded-lg border ps-3 ${ranked ? "border-accent bg-tint" : ""}`}
          >
            <span className="w-5 shrink-0 text-soft tabular-nums">{index + 1}</span>
            <span dir="auto" className="words min-w-0 flex-1 py-2">
              {item}
            </span>
            {mover(item, index, -1)}
            {mover(item, index, 1)}
          </li>
        ))}
      </ol>
      <button
        type="button"
        className="btn"
        aria-pressed={Boolean(ranked)}
        onClick={() => onRank(order)}
      >
        {ranked && <Check />} {t("keepOrder")}
      </button>
      <p role="status" className="sr-only">
        {said}
      </p>
    </div>
  );
}
