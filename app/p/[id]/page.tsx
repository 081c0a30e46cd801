import type { ReactNode } from "react";
import { BrowserCheck } from "@/app/browser-check";
import type { IdParams } from "@/app/perform";
import { attempt } from "@/app/perform";
import { Translated } from "@/components/ui/translated";
import { LivePage } from "./live-page";
import { NoKey } from "./no-key";

/** Newcomers do not get this far: `server/transport/http/own-page.ts` answers them. */
export default async function Participant({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const own = await attempt("readOwnStep", { participant: id });
  if (!own.ok) return <NoKey participant={id} />;
  const { page, language, messages } = own.value;
  return (
    <Translated locale={language} messages={messages}>
      {/* A last page still gives its code, and any other may have been opened from a personal link. */}
      {page.currentStep.screen.kind !== "end" && (
        <BrowserCheck language={language} text={messages.oldBrowser} />
      )}
      <LivePage drawn={page} />
    </Translated>
  );
}
