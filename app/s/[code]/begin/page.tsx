import { redirect } from "next/navigation";
import { createTranslator } from "next-intl";
import type { ReactNode } from "react";
import { load } from "@/app/perform";
import { AboutStudy } from "@/components/study/about";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { Refresher } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";

interface Props {
  params: Promise<{ code: string }>;
  searchParams: Promise<{ why?: string; id?: string }>;
}

export default async function Begin({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ code }, { why, id = "" }] = await Promise.all([params, searchParams]);
  const { title, about, source, shut, own, request, language, messages } = await load(
    "readStudyEntrance",
    { code, id },
  );
  const t = createTranslator({ locale: language, messages, namespace: "study.begin" });
  const sheet = (content: ReactNode): ReactNode => (
    <Sheet lang={language} title={title}>
      {content}
    </Sheet>
  );
  const form = (button: string, fields?: ReactNode): ReactNode => (
    <form method="post" action={`/s/${code}`} className="space-y-4">
      {fields}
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
    return sheet(<Alert tone="warn">{t(shut)}</Alert>);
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
      {form(
        t("button"),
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
        ),
      )}
    </>,
  );
}
