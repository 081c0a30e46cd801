import { Scale } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { load } from "@/app/perform";
import { replications } from "@/components/console/discussions/replications";
import { Empty, PageTitle, Section } from "@/components/ui/page";

export const metadata = { title: "Facilitators" };

export default async function Facilitators(): Promise<ReactNode> {
  const choices = (await load("listFacilitators", {})).filter(({ ref }) => ref !== "none");
  const cards = (some: typeof choices): ReactNode => (
    <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
      {some.map(({ ref, title, summary, model, program }) => (
        <li key={ref}>
          <Link
            href={`/console/facilitators/edit?from=${encodeURIComponent(ref)}`}
            prefetch={false}
            className="block h-full space-y-1 rounded-lg border p-3 hover:border-accent"
          >
            <span className="words block font-medium">{title}</span>
            <span className="hint block">{summary}</span>
            {model === "required" && !program && (
              <span className="tag">
                {ref === "custom" ? "Needs a model or a program" : "Needs a model"}
              </span>
            )}
          </Link>
        </li>
      ))}
    </ul>
  );
  return (
    <>
      <PageTitle
        title="Facilitators"
        hint="Open one to copy it, change its prompts and timing, and preview the result."
      >
        <Link className="btn" href="/console/facilitators/compare" prefetch={false}>
          <Scale /> Compare two
        </Link>
      </PageTitle>
      <Section title="Presets">
        {cards(choices.filter((each) => !each.saved && !each.replication))}
      </Section>
      <Section {...replications}>{cards(choices.filter((each) => each.replication))}</Section>
      <Section
        title="Saved versions"
        hint="A saved version never changes. Every researcher on this server can use it."
      >
        {choices.some(({ saved }) => saved) ? (
          cards(choices.filter(({ saved }) => saved))
        ) : (
          <Empty>None yet. Open a preset and save your changes.</Empty>
        )}
      </Section>
    </>
  );
}
