import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { Result, Spinner } from "@/components/ui/form";
import { Prose } from "@/components/ui/prose";
import { useAction } from "@/components/ui/use-action";
import type { Screen } from "@/core/contract/screens";
import { AboutStudy } from "./about";
import type { StepActions } from "./actions";
import { End } from "./end";
import { Lobby } from "./lobby";
import { PageContent } from "./page-content";
import { SurveyForm } from "./survey-form";

const never = (): (() => void) => () => undefined;

/** Any step but a room, for a participant and for a researcher's preview alike. */
export function StepView({
  screen,
  now,
  actions,
}: {
  screen: Screen;
  now: number;
  actions: Pick<StepActions, "save" | "submit" | "confirm"> & Partial<StepActions>;
}): ReactNode {
  const t = useTranslations("study");
  const language = useLocale();
  const { pending, outcome, run } = useAction(t("unreachable"));
  const inBrowser = useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
  const top = useRef<HTMLDivElement>(null);
  // A new step takes the place of the old one, so focus moves to its heading as on a new page.
  useEffect(() => {
    top.current?.closest("main")?.querySelector("h1")?.focus();
  }, []);
  const button = (label: string, act: () => void, primary = true): ReactNode => (
    <button
      type="button"
      className={`btn min-h-11 ${primary ? "btn-primary" : ""}`}
      disabled={pending || !inBrowser}
      onClick={act}
    >
      {label}
    </button>
  );
  const submit = (answers: unknown, edited?: string[]): void =>
    run(() => actions.submit({ answers, edited }));
  const waiting = (text: string): ReactNode => (
    <p role="status" className="hint flex items-center gap-2">
      <Spinner /> {text}
    </p>
  );

  return (
    <div ref={top} className="space-y-4">
      {screen.kind === "end" && <End screen={screen} actions={actions} />}
      {screen.kind === "discussion" && waiting(t("lobby.next"))}
      {screen.kind === "group" &&
        waiting(t(screen.writing ? "groupStep.writing" : "groupStep.waiting"))}
      {screen.kind === "lobby" && (
        <Lobby
          screen={screen}
          drawnAt={now}
          button={(label) => button(label, () => run(actions.confirm))}
        />
      )}
      {screen.kind === "consent" && (
        <AboutStudy
          about={screen.about}
          language={language}
          say={(key, values) => t(`about.${key}`, values)}
        />
      )}
      {screen.kind === "consent" && <Prose text={screen.text} />}
      {screen.kind === "page" && <PageContent screen={screen} />}
      {screen.kind === "page" && screen.questions.length > 0 ? (
        // Until its script has loaded, the page could not keep what is ticked.
        <fieldset disabled={!inBrowser} className="min-w-0 space-y-4">
          <SurveyForm
            screen={screen}
            saving={actions}
            onSubmit={submit}
            button={(act) => (
              <>
                <Result outcome={outcome} />
                {button(t("continue"), act)}
              </>
            )}
          />
        </fieldset>
      ) : (
        <Result outcome={outcome} />
      )}
      {screen.kind === "page" &&
        screen.questions.length === 0 &&
        button(t("continue"), () => submit({}))}
      {screen.kind === "consent" && (
        <div className="flex flex-wrap gap-2">
          {button(t("consent.agree"), () => submit(true))}
          {button(
            t("consent.decline"),
            () => confirm(t("consent.declineConfirm")) && submit(false),
            false,
          )}
        </div>
      )}
    </div>
  );
}
