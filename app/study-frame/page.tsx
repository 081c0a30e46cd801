import type { ReactNode } from "react";
import { BrowserCheck } from "@/app/browser-check";
import { LivePage } from "@/app/p/[id]/live-page";
import { load } from "@/app/perform";
import { Translated } from "@/components/ui/translated";

interface Props {
  searchParams: Promise<{ language?: string }>;
}

/** A participant's page with nobody in it. The server sends one drawing to every newcomer, each with their own data. */
export default async function StudyFrame({ searchParams }: Props): Promise<ReactNode> {
  const { language, messages } = await load("readWording", {
    language: (await searchParams).language,
  });
  return (
    <Translated locale={language} messages={messages}>
      <BrowserCheck language={language} text={messages.oldBrowser} />
      <LivePage />
    </Translated>
  );
}
