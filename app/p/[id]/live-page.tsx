"use client";

import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { OtherBrowser } from "@/components/class/other-browser";
import { LiveStudy } from "@/components/study/live-study";
import { useOwnPage } from "@/components/study/use-own-page";
import { Spinner } from "@/components/ui/form";
import { OwnRefresh } from "@/components/ui/refresher";
import type { OwnPage } from "@/core/contract/own-page";
import type { ActionName } from "@/server/bridge";

/** A participant's page, which draws each new step from data and never asks Next to draw it again. */
export function LivePage({ drawn }: { drawn?: OwnPage }): ReactNode {
  const [page, refresh] = useOwnPage(drawn);
  if (!page)
    return (
      <main aria-busy className="flex justify-center py-24">
        <Spinner />
      </main>
    );
  const { lastRound } = page;
  const [otherBrowser] = page.otherBrowsers;
  const here = { participant: page.id, step: page.currentStep.step };
  const thenRefresh =
    <Name extends ActionName>(name: Name) =>
    async (values?: object) => {
      const outcome = await bindAction(name)({ ...values, ...here });
      await refresh();
      return outcome;
    };
  return (
    <OwnRefresh value={refresh}>
      {otherBrowser && (
        <OtherBrowser
          key={otherBrowser.key}
          other={otherBrowser}
          answer={thenRefresh("answerOtherBrowser")}
        />
      )}
      <LiveStudy
        {...page}
        actions={{
          save: bindAction("saveAnswers", here),
          submit: thenRefresh("submitStep"),
          confirm: thenRefresh("confirmPresence"),
          comeBack: thenRefresh("comeBack"),
          markRead: thenRefresh("markRepliesRead"),
          call: thenRefresh("callResearcher"),
          withdraw: thenRefresh("withdraw"),
        }}
        lastRound={lastRound && { round: lastRound, vote: thenRefresh("voteInLastRound") }}
      />
    </OwnRefresh>
  );
}
