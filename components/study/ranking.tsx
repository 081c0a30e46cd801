import { Check } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { OrderList } from "@/components/ui/order-list";

interface Props {
  /** In the order in which this person first sees them. */
  choices: string[];
  labels?: Record<string, string>;
  /** Absent until they have moved something or kept the order, so that a shuffle is never an answer. */
  ranked?: string[];
  onRank(order: string[]): void;
}

export function Ranking({ choices, labels, ranked, onRank }: Props): ReactNode {
  const t = useTranslations("study.survey");
  const order = ranked?.length === choices.length ? ranked : choices;
  return (
    <div className="space-y-2">
      <p className="hint">{t("ranking")}</p>
      <OrderList
        order={order}
        labelOf={(item) => labels?.[item] ?? item}
        chosen={Boolean(ranked)}
        onOrder={onRank}
      />
      <button
        type="button"
        className="btn"
        aria-pressed={Boolean(ranked)}
        onClick={() => onRank(order)}
      >
        {ranked && <Check />} {t("keepOrder")}
      </button>
    </div>
  );
}
