import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import { capitalised } from "@/core/basics/text";
import { figureText, type RaterAgreement, type Reliability } from "@/core/contract/results";

const alphaText = (alpha: number | undefined): string =>
  alpha === undefined ? "Too little varies" : figureText(alpha, { digits: 2 });

export function ScaleTable({ scales }: { scales: Reliability[] }): ReactNode {
  return (
    <Table
      label="Scales"
      head={["Scale", "Items", "Reversed", "Full sets of answers", "Cronbach's alpha"]}
      rows={scales.map(({ name, items, reversed, n, alpha }) => [
        capitalised(name.replaceAll("_", " ")),
        items,
        reversed,
        n,
        alphaText(alpha),
      ])}
    />
  );
}

interface AgreementProps {
  raters: RaterAgreement[];
  /** The titles of the columns for `label` and `posts`. */
  between?: string;
  units?: string;
}

export function AgreementTable({
  raters: rows,
  between = "Label",
  units = "Shared posts",
}: AgreementProps): ReactNode {
  return (
    <Table
      label="Agreement between raters"
      head={[between, "Raters", units, "Pairs that agree", "Krippendorff's alpha"]}
      rows={rows.map(({ label, raters, posts, agreement, alpha }) => [
        capitalised(label),
        raters,
        posts,
        figureText(agreement, { percent: true, digits: 0 }),
        alphaText(alpha),
      ])}
    />
  );
}
