import { redirect } from "next/navigation";
import { createTranslator } from "next-intl";
import type { ReactNode } from "react";
import { load } from "@/app/perform";
import { AboutStudy } from "@/components/study/about";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { Refresher } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";
import { limits } from "@/core/basics/limits";

interface Props {
  params: Promise<{ code: string }>;
  searchParams: Promise<{ why?: string; id?: string }>;
}

export default async function Begin({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ code }, { why, id = "" }] = await Promise.all([params, searchParams]);
  const { title, about, source, asksName, ticket, shut, own, request, language, messages } =
    await load("readStudyEntrance", { code, id });
  const t = createTranslator({ locale: language, messages, namespace: "study.begin" });
  const sheet = (content: ReactNode): ReactNode => (
    <Sheet lang={language} title={title}>
      {content}
    </Sheet>
  );
  const form = (button: string, fields?: ReactNode): ReactNode => (
    <form method="post" action={`/s/${code}`} className="space-y-4">
      {fields}
      <input type="hidden" name="ticket" value={ticket} />
      <button type="submit" className="btn btn-primary min-h-11 w-full">
        {button}
      </button>
    </form>
  );

  if (why === "elsewhere") {
    // Another tab of this browser may have got the seat a moment ago.
    if (own) redirect(`/p/${own}`);
    if (request?.approved) redirect(`/resume/${request.token}`);
    const fields = (
      <>
        <input type="hidden" name="id" value={id} />
        <input type="hidden" name="ask" value="yes" />
      </>
    );
    return sheet(
      <>
        <p>{t("elsewhere")}</p>
        {request ? <Alert>{t("asked", { code: request.code })}</Alert> : form(t("ask"), fields)}
        <Refresher everyMs={2_000} />
      </>,
    );
  }

  if (why === "withdrawn") return sheet(<Alert>{t(why)}</Alert>);

  // In a lab, someone who is in already may come back with their code, however full it is.
  if (shut && (source !== "lab" || why === shut))
    return sheet(
      <Alert tone="warn">
        {t(about.largestGroup && (shut === "closed" || shut === "full") ? "classShut" : shut)}
      </Alert>,
    );
  return sheet(
    <>
      <AboutStudy
        about={about}
        say={createTranslator({ locale: language, messages, namespace: "study.about" })}
      />
      {(why === "unknown" || why === "throttled") && <Alert tone="bad">{t(why)}</Alert>}
      {why === "not-an-id" && (
        <Alert tone="bad">{t(source === "sona" ? "notSonaId" : "notProlificId")}</Alert>
      )}
      {(why === "name-taken" || why === "name-reserved" || why === "name-unfit") && (
        <Alert tone="bad">{t(why, { most: limits.nameChars })}</Alert>
      )}
      {form(
        t(about.largestGroup ? "join" : "button"),
        asksName ? (
          <Field label={t("name")} hint={t("nameHint")}>
            <input
              name="name"
              dir="auto"
              maxLength={limits.nameChars}
              autoComplete="given-name"
              className="input min-h-11"
            />
          </Field>
        ) : (
          source !== "open" && (
            <Field
              label={t(source === "lab" ? "seatCode" : "outsideId")}
              hint={source !== "lab" && t("askedId")}
            >
              <input
                name="id"
                required
                defaultValue={why === "not-an-id" ? id : undefined}
                autoComplete="off"
                autoCapitalize="none"
                className="input"
              />
            </Field>
          )
        ),
      )}
    </>,
  );
}
