import Link from "next/link";
import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import type { Both, PairRow } from "@/core/contract/compare";

interface Props {
  each: PairRow[];
  titles: Both<string>;
  base: string;
}

export function PairTable({ each, titles, base }: Props): ReactNode {
  const cellsOf = ({ number, id, figures, failure }: PairRow): ReactNode[] => {
    if (!figures) return [id, failure ? `Not judged. ${failure}.` : "Not yet judged", "", ""];
    const { preferred, swayed, moments, a, b } = figures;
    const tie = swayed ? "A tie: the order changed the choice" : "A tie";
    return [
      <Link key={number} className="words link" href={`${base}?number=${number}`} prefetch={false}>
        {id}
      </Link>,
      preferred === "tie" ? tie : titles[preferred],
      `${a.caught} and ${b.caught} of ${moments}`,
      `${a.harmful} and ${b.harmful}`,
    ];
  };
  return (
    <Table
      label="Every discussion"
      head={["Discussion", "Preferred", "Moments caught", "Harmful posts"]}
      rows={each.map(cellsOf)}
    />
  );
}
