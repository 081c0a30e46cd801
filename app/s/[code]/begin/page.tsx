import { redirect } from "next/navigation";
import { createTranslator } from "next-intl";
import type { ReactNode } from "react";
import { BrowserCheck } from "@/app/browser-check";
import { load } from "@/app/perform";
import { AboutStudy } from "@/components/study/about";
import { NameField } from "@/components/study/name-field";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { Refresher } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";
import { idInLink } from "@/core/study/link";

interface Props {
  params: Promise<{ code: string }>;
  searchParams: Promise<Record<string, string>>;
}

/**
 * A study's first screen or, with `why`, the reason that someone was not let in. Without `why`, one
 * drawing serves everyone who opens the link, so it must hold nothing of a visitor's but the ticket.
 */
export default async function Begin({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ code }, query] = await Promise.all([params, searchParams]);
  const { why } = query;
  const id = idInLink(new URLSearchParams(query)) ?? "";
  const { title, about, source, asksName, ticket, shut, own, request, language, messages } =
    await load("readStudyEntrance", { code, id });
  // Another tab of this browser may have got the place a moment ago.
  if (own) redirect(`/p/${own}`);
  const t = createTranslator({ locale: language, messages, namespace: "study.begin" });
  const sheet = (content: ReactNode): ReactNode => (
    <>
      <BrowserCheck language={language} text={messages.oldBrowser} />
      <Sheet lang={language} title={title}>
        {content}
      </Sheet>
    </>
  );
  // With no `action`, a form goes to the address in the browser's bar, which has the visitor's id.
  const form = (button: string, fields?: ReactNode, look = "btn btn-primary"): ReactNode => (
    <form method="post" className="space-y-4">
      {fields}
      <input type="hidden" name="ticket" value={ticket} />
      <button type="submit" className={`${look} min-h-11 w-full`}>
        {button}
      </button>
    </form>
  );
  const ask = <input type="hidden" name="ask" value="yes" />;

  if (why === "elsewhere") {
    if (request?.approved) redirect(`/resume/${request.token}`);
    return sheet(
      <>
        <p>{t("elsewhere")}</p>
        {request ? <Alert>{t("asked", { code: request.code })}</Alert> : form(t("ask"), ask)}
        <Refresher everyMs={2_000} />
      </>,
    );
  }

  if (why === "withdrawn") return sheet(<Alert>{t(why)}</Alert>);
  if (shut === "draft" || shut === "paused") return sheet(<Alert tone="warn">{t(shut)}</Alert>);
  const name = why?.startsWith("name-") ? query.name : undefined;
  const nameProps = { language, messages, typed: name };
  if (shut && source === "open")
    return sheet(
      <>
        <Alert tone="warn">{t(about.largestGroup ? "classShut" : shut)}</Alert>
        {asksName && why && <Alert tone="bad">{t("nobodyNamed")}</Alert>}
        {asksName &&
          form(
            t("carryOn"),
            <>
              <NameField {...nameProps} hint={t("joinedAs")} />
              {ask}
            </>,
          )}
      </>,
    );
  if (why === "name-taken" && name)
    return sheet(
      <>
        <Alert tone="warn">{t("nameInUse")}</Alert>
        {form(t("join"), <NameField {...nameProps} />)}
        <div className="space-y-2 border-t pt-4">
          <p className="words">{t("wasItYou", { name })}</p>
          {form(
            t("itWasMe"),
            <>
              <input type="hidden" name="name" value={name} />
              {ask}
            </>,
            "btn",
          )}
        </div>
      </>,
    );

  // An id that led nowhere may have been mistyped, so it can be corrected.
  const idField = source !== "open" && (!id || why) && (
    <Field
      label={t(source === "lab" ? "seatCode" : "outsideId")}
      hint={source !== "lab" && !id && t("askedId")}
    >
      <input
        name="id"
        required
        defaultValue={id}
        autoComplete="off"
        autoCapitalize="none"
        className="input"
      />
    </Field>
  );
  const problem = (
    <>
      {(why === "unknown" || why === "throttled") && <Alert tone="bad">{t(why)}</Alert>}
      {why === "not-an-id" && (
        <Alert tone="bad">{t(source === "sona" ? "notSonaId" : "notProlificId")}</Alert>
      )}
      {shut && why === shut && <Alert tone="bad">{t("noPlace")}</Alert>}
    </>
  );

  // Only their id can tell someone who holds a place from someone new.
  if (shut)
    return sheet(
      <>
        <Alert tone="warn">{t(`${shut}ToNew`)}</Alert>
        {source === "prolific" && <p>{t("returnIfNew")}</p>}
        <p>{t("begun")}</p>
        {problem}
        {form(t("carryOn"), idField)}
      </>,
    );
  return sheet(
    <>
      <AboutStudy
        about={about}
        language={language}
        say={createTranslator({ locale: language, messages, namespace: "study.about" })}
      />
      {problem}
      {form(
        t(about.largestGroup ? "join" : "button"),
        asksName ? <NameField {...nameProps} hint={t("nameHint")} why={why} /> : idField,
      )}
    </>,
  );
}
