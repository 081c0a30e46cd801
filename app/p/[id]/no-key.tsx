import { redirect } from "next/navigation";
import { createTranslator } from "next-intl";
import type { ReactNode } from "react";
import { load } from "@/app/perform";
import { Alert } from "@/components/ui/alert";
import { Refresher } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";
import { classCodePath } from "@/core/study/class-code";

/** Someone's page, in a browser that lacks their key. "Open in browser" in an app leads here. */
export async function NoKey({ participant }: { participant: string }): Promise<ReactNode> {
  const claim = await load("readSeatClaim", { participant });
  if (!claim) {
    const { paused, messages } = await load("readWording", { participant });
    const { noAccess, pausedTitle, begin } = messages.study;
    const { title, text } = paused ? { title: pausedTitle, text: begin.paused } : noAccess;
    return (
      <Sheet title={title}>
        <p>{text}</p>
      </Sheet>
    );
  }
  const { title, own, code, keptOut, free, ticket, language, messages } = claim;
  if (own) redirect(`/p/${own}`);
  const t = createTranslator({ locale: language, messages, namespace: "study.otherBrowser" });
  const waits = code && !free;
  return (
    <Sheet lang={language} eyebrow={title} title={t(waits ? "waitTitle" : "title")}>
      {keptOut && <Alert tone="warn">{t("keptOut")}</Alert>}
      <p role="status">{t(waits ? "wait" : "text")}</p>
      {waits ? (
        <p translate="no" className="text-center font-bold font-mono text-3xl tracking-widest">
          {code}
        </p>
      ) : (
        <form method="post" action={`/p/${participant}/claim`}>
          <input type="hidden" name="ticket" value={ticket} />
          <button type="submit" className="btn btn-primary min-h-11 w-full">
            {t("carryOn")}
          </button>
        </form>
      )}
      <a className="link block text-center text-sm" href={classCodePath}>
        {t("notMine")}
      </a>
      {code && <Refresher everyMs={2_000} />}
    </Sheet>
  );
}
