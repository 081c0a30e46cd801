import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { type IdParams, load } from "@/app/perform";
import { BarredTexts } from "@/components/console/review/barred-texts";
import { MaskList } from "@/components/console/review/mask-list";
import { Pages, Search } from "@/components/console/review/search";
import { Suggestions } from "@/components/console/review/suggestions";
import { Texts } from "@/components/console/review/texts";
import { PageTitle, Section } from "@/components/ui/page";
import type { InputOf } from "@/server/bridge";

export const metadata = { title: "Review" };

export default async function Review({
  params,
  searchParams,
}: IdParams & { searchParams: Promise<InputOf<"readTexts">> }): Promise<ReactNode> {
  const { id: dataset } = await params;
  const { query, isStudy, texts, total, pages, masks, barred, model } = await load("readTexts", {
    ...(await searchParams),
    dataset,
  });
  const mask = bindAction("setMask", { dataset, masked: true });
  const keep = bindAction("setMask", { dataset, masked: false });
  return (
    <>
      <PageTitle
        title="Review the free text"
        hint="Everything that the dataset would publish in people's, the model's and your own words."
      >
        <Link
          className="btn"
          href={isStudy ? `/console/studies/${dataset}/export` : `/console/discussions/${dataset}`}
        >
          Back to the dataset
        </Link>
      </PageTitle>
      <BarredTexts texts={barred} settle={bindAction("reviewText")} />
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <Section
          title="Texts"
          hint="Select any words to mask them everywhere. Struck words are masked. Underlined words may be personal, and are not masked yet: press one to mask it."
        >
          <Search {...query} />
          {model && texts.length > 0 && (
            <Suggestions
              key={JSON.stringify(query)}
              model={model}
              masks={masks}
              ask={bindAction("askForMasks", { dataset, ...query })}
              mask={mask}
            />
          )}
          <Texts texts={texts} mask={mask} />
          <Pages query={query} total={total} pages={pages} />
        </Section>
        <MaskList masks={masks} mask={mask} keep={keep} />
      </div>
    </>
  );
}
