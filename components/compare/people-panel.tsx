import Link from "next/link";
import type { ReactNode } from "react";
import { AgreementTable } from "@/components/results/reliability";
import { CopyLink } from "@/components/ui/copy-link";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import type { Outcome } from "@/core/basics/outcome";
import type { Both, PeoplesView } from "@/core/contract/compare";

interface Props {
  people: PeoplesView;
  titles: Both<string>;
  /** The page on which pairs are judged, for someone who may. */
  judging?: { path: string; origin: string };
  /** Absent for a study's comparison, which is as open as the study. */
  shared?: boolean;
  /** Changes `shared` to its opposite. */
  share?(): Promise<Outcome>;
}

export function PeoplePanel({ people, titles, judging, shared, share }: Props): ReactNode {
  const { raters, agreement } = people;
  return (
    <Section
      title="Do people agree?"
      hint="Researchers can judge the same pairs without the names or the model's verdict. It is most telling from someone who has not read this page."
    >
      {raters.length > 0 && (
        <>
          <Table
            label="What people preferred"
            head={["Who", "Pairs judged", titles.a, titles.b, "Neither"]}
            rows={raters.map(({ name, judged, preferred: { a, b, tie } }) => [
              name,
              judged,
              a,
              b,
              tie,
            ])}
          />
          <AgreementTable raters={agreement} between="Between" units="Discussions" />
        </>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {judging && (
          <Link className="btn" href={judging.path} prefetch={false}>
            Judge the pairs blind
          </Link>
        )}
        {share && shared !== undefined && (
          <ActionButton action={share}>
            {shared ? "Stop sharing" : "Share with every researcher here"}
          </ActionButton>
        )}
      </div>
      {judging && shared !== false && (
        <div className="max-w-xl space-y-1">
          <p className="hint">
            Send this link to {shared ? "a colleague" : "an editor of the study"}. It does not show
            the result.
          </p>
          <CopyLink label="Link for judging" url={judging.origin + judging.path} />
        </div>
      )}
    </Section>
  );
}
