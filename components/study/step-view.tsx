import { useTranslations } from "next-intl";
import { lazy, type ReactNode, Suspense, useEffect, useRef, useSyncExternalStore } from "react";
import { Result, Spinner } from "@/components/ui/form";
import Markdown from "@/components/ui/markdown";
import { useAction } from "@/components/ui/use-action";
import type { EndScreen, Screen } from "@/core/contract/screens";
import type { StepActions } from "./actions";
import { Lobby } from "./lobby";

const SurveyForm = lazy(() => import("./survey-form"));

function Prose({ text }: { text: string }): ReactNode {
  return (
    text && (
      <div className="words leading-relaxed">
        <Markdown text={text} wrapped />
      </div>
    )
  );
}

function End({ ending, code, returnUrl, debrief }: EndScreen): ReactNode {
  const t = useTranslations("study.end");
  return (
    <>
      <p>{t(ending)}</p>
      {code && (
        <p className="rounded-lg bg-tint p-4">
          <span className="block text-sm">{t("code")}</span>
          <strong className="words select-all font-mono text-2xl">{code}</strong>
        </p>
      )}
      {debrief && (
        <>
          <h2 className="font-semibold">{t("debrief")}</h2>
          <Prose text={debrief} />
        </>
      )}
      {returnUrl && (
        <a className="btn btn-primary min-h-11" href={returnUrl}>
          {t("return")}
        </a>
      )}
    </>
  );
}

const never = (): (() => void) => () => undefined;

/** Any step but a room, for a participant and for a researcher's preview alike. */
export function StepView({
  screen,
  actions,
}: {
  screen: Screen;
  actions: Pick<StepActions, "save" | "submit" | "confirm">;
}): ReactNode {
  const t = useTranslations("study");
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
  const submit = (answers: unknown): void => run(() => actions.submit({ answers }));
  const waiting = (text: string): ReactNode => (
    <p role="status" className="hint flex items-center gap-2">
      <Spinner /> {text}
    </p>
  );

  return (
    <div ref={top} className="space-y-4">
      {screen.kind === "end" && <End {...screen} />}
      {screen.kind === "discussion" && waiting(t("lobby.next"))}
      {screen.kind === "lobby" && (
        <Lobby screen={screen} button={(label) => button(label, () => run(actions.confirm))} />
      )}
      {(screen.kind === "consent" || screen.kind === "page") && <Prose text={screen.text} />}
      {screen.kind === "page" && screen.questions.length > 0 ? (
        <Suspense fallback={waiting(t("loading"))}>
          {inBrowser && (
            <SurveyForm
              screen={screen}
              onSave={(answers) => actions.save({ answers })}
              onSubmit={submit}
              button={(act) => (
                <>
                  <Result outcome={outcome} />
                  {button(t("continue"), act)}
                </>
              )}
            />
          )}
        </Suspense>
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
