import Link from "next/link";
import type { ReactNode } from "react";
import { compareProps } from "@/app/console/facilitators/compare-props";
import { load } from "@/app/perform";
import { CompareForm } from "@/components/compare/compare-form";
import { Empty, PageTitle, Section } from "@/components/ui/page";
import { When } from "@/components/ui/when";

export const metadata = { title: "Compare facilitators" };

export default async function Compare({
  searchParams,
}: {
  searchParams: Promise<{ after?: string }>;
}): Promise<ReactNode> {
  const { items, next } = await load("pageComparisons", { after: (await searchParams).after });
  return (
    <>
      <PageTitle
        title="Compare facilitators"
        hint="Both are replayed on the same discussions, and a model judges them blind. It measures fit and timing, and not effect on people."
      />
      <Section title="A new comparison">
        <CompareForm {...(await compareProps())} />
      </Section>
      <Section title="Earlier comparisons">
        {items.length === 0 && <Empty>None yet.</Empty>}
        <ul className="divide-y empty:hidden">
          {items.map(({ id, a, b, source, createdAt }) => (
            <li key={id} className="words py-2">
              <Link className="link" href={`/console/facilitators/compare/${id}`} prefetch={false}>
                {a} against {b}
              </Link>
              <p className="hint">
                {source} · <When at={createdAt} />
              </p>
            </li>
          ))}
        </ul>
        {next && (
          <Link className="btn" href={`?after=${next}`} prefetch={false}>
            Older
          </Link>
        )}
      </Section>
    </>
  );
}
