import { cookies } from "next/headers";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { cookieHeader } from "@/app/access";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { Refresher } from "@/components/ui/refresher";
import { Sheet } from "@/components/ui/sheet";
import { services } from "@/server/bridge";
import { requestCookie } from "../../arrival";

interface Props {
  params: Promise<{ code: string }>;
  searchParams: Promise<{ why?: string; id?: string }>;
}

export default async function Begin({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ code }, { why, id = "" }] = await Promise.all([params, searchParams]);
  const {
    conductor: { enrolment },
    languages,
  } = services();
  const study = (await enrolment.byCode(code)) ?? notFound();
  const {
    title,
    language,
    recruit: { source },
  } = study.design;
  const t = (key: string, values?: Record<string, string>): string =>
    languages.of(language).ui(`study.begin.${key}`, values);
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
    const own = await enrolment.heldBy(study, await cookieHeader(), String(id));
    if (own) redirect(`/p/${own.participantId}`);
    const token = (await cookies()).get(requestCookie)?.value;
    const request = token ? await enrolment.keyOf(token) : undefined;
    const asked = request?.studyId === study.id ? request : undefined;
    if (asked?.approved) redirect(`/resume/${token}`);
    const fields = (
      <>
        <input type="hidden" name="id" value={id} />
        <input type="hidden" name="ask" value="yes" />
      </>
    );
    return sheet(
      <>
        <p>{t("elsewhere")}</p>
        {asked ? <Alert>{t("asked", { code: asked.code })}</Alert> : form(t("ask"), fields)}
        <Refresher everyMs={2_000} />
      </>,
    );
  }

  if (why === "withdrawn") return sheet(<Alert>{t(why)}</Alert>);

  // In a lab, someone who is in already may come back with their code, however full it is.
  const shut = await enrolment.shut(study);
  if (shut && (source !== "lab" || why === shut))
    return sheet(<Alert tone="warn">{t(shut)}</Alert>);
  return sheet(
    <>
      {(why === "unknown" || why === "throttled") && <Alert tone="bad">{t(why)}</Alert>}
      {form(
        t("button"),
        source !== "open" && (
          <Field
            label={t(source === "lab" ? "seatCode" : "outsideId")}
            hint={source !== "lab" && t("askedId")}
          >
            <input name="id" required autoComplete="off" autoCapitalize="none" className="input" />
          </Field>
        ),
      )}
    </>,
  );
}
