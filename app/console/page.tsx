import { Play } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { NewDiscussion } from "@/components/console/discussions/new-discussion";
import { StatusTag } from "@/components/console/status-tag";
import { Starts } from "@/components/console/studies/starts";
import { StudyList } from "@/components/console/studies/study-list";
import { ActionButton } from "@/components/ui/form";
import { Empty, PageTitle, Section } from "@/components/ui/page";
import { When } from "@/components/ui/when";

export const metadata = { title: "Home" };

export default async function Home({
  searchParams,
}: {
  searchParams: Promise<{ page?: string }>;
}): Promise<ReactNode> {
  const { page, account, rows, more, classes, facilitators, model, languages } = await load(
    "listDiscussions",
    {
      page: (await searchParams).page,
    },
  );
  return (
    <>
      <PageTitle
        title="What would you like to do?"
        hint="New here? Try a discussion with two simulated people first."
      >
        <ActionButton action={bindAction("tryItYourself")}>
          <Play /> Try it yourself
        </ActionButton>
      </PageTitle>
      <Starts />
      {classes.length > 0 && (
        <Section title="Your latest classes" hint="All of them are under Studies.">
          <StudyList rows={classes} />
        </Section>
      )}
      <Section
        title="Start a discussion"
        hint="You get a link to share. The people you invite need no account."
      >
        <NewDiscussion
          account={account}
          upload={bindAction("uploadPicture")}
          facilitators={facilitators}
          languages={languages}
          model={model}
          create={bindAction("createDiscussion")}
        />
      </Section>
      <Section title="Your discussions">
        {rows.length === 0 && <Empty>None yet. Type a question above to start one.</Empty>}
        <ul className="divide-y">
          {rows.map(({ id, question, status, createdAt, simulated, outcome, confirmed }) => (
            <li key={id} className="flex flex-wrap items-center gap-x-3 py-2">
              <div className="words min-w-0 flex-1 basis-56 py-1">
                <Link
                  href={`/console/discussions/${id}`}
                  prefetch={false}
                  className="line-clamp-2 min-h-6 font-medium hover:text-accent"
                >
                  {question}
                </Link>
                {outcome && <p className="hint line-clamp-2">{outcome}</p>}
                {confirmed && <p className="text-soft text-xs">{confirmed}</p>}
              </div>
              {simulated && <span className="tag">Simulated</span>}
              <StatusTag status={status} />
              <span className="hint">
                <When at={createdAt} />
              </span>
            </li>
          ))}
        </ul>
        <div className="flex gap-2 empty:hidden">
          {page > 0 && (
            <Link className="btn" href={`/console?page=${page - 1}`}>
              Newer
            </Link>
          )}
          {more && (
            <Link className="btn" href={`/console?page=${page + 1}`}>
              Older
            </Link>
          )}
        </div>
      </Section>
    </>
  );
}
