import { Clock, Eye, Sparkles, VenetianMask } from "lucide-react";
import { cookies } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { createTranslator } from "next-intl";
import type { ReactNode } from "react";
import { BrowserCheck } from "@/app/browser-check";
import { request } from "@/app/perform";
import { NameField } from "@/components/study/name-field";
import { Alert } from "@/components/ui/alert";
import { Sheet } from "@/components/ui/sheet";
import { joinedCookie } from "@/core/contract/cookies";
import { classCodePath, readClassCode } from "@/core/study/class-code";

export default async function Join({
  params,
  searchParams,
}: {
  searchParams: Promise<{ why?: string }>;
  params: Promise<{ code: string }>;
}): Promise<ReactNode> {
  const [{ code }, { why }] = await Promise.all([params, searchParams]);
  const found = await request("readInvite", { code });
  if (!found.ok) {
    // Someone has typed a class's code straight after the address.
    const classCode = readClassCode(decodeURIComponent(code));
    if (classCode) redirect(`${classCodePath}?code=${classCode}`);
    const joined = (await cookies()).get(joinedCookie)?.value;
    return joined ? redirect(`/room/${encodeURIComponent(joined)}`) : notFound();
  }
  const invite = found.value;
  if (invite.seatedIn) redirect(`/room/${invite.seatedIn}`);

  const t = createTranslator({
    locale: invite.language,
    messages: invite.messages,
    namespace: "join",
  });
  const refusal = (["over", "locked", "full"] as const).find((reason) => invite[reason]);
  const facts = [
    [Clock, t("length", { minutes: Math.ceil(invite.durationSec / 60) })],
    ...(invite.asksName ? [] : [[VenetianMask, t("anonymous")] as const]),
    [Eye, t("recorded")],
    ...(invite.usesModel ? [[Sparkles, t("model")] as const] : []),
  ] as const;
  return (
    <>
      <BrowserCheck language={invite.language} text={invite.messages.oldBrowser} />
      <Sheet lang={invite.language} eyebrow={t("invited")} title={invite.question}>
        <ul className="space-y-2">
          {facts.map(([Icon, text]) => (
            <li key={text} className="hint flex gap-2">
              <Icon className="mt-0.5 size-4 shrink-0" /> {text}
            </li>
          ))}
        </ul>
        {refusal ? (
          <Alert tone="warn">{t(refusal)}</Alert>
        ) : (
          // A button, so that a link preview takes no seat. Both clicks of a double click send one token.
          <form method="post" action={`/join/${code}/seat`} className="space-y-4">
            {invite.asksName && (
              <NameField
                language={invite.language}
                messages={invite.messages}
                hint={t("nameHint")}
                why={why}
              />
            )}
            <input type="hidden" name="token" value={invite.spareToken} />
            <button type="submit" className="btn btn-primary min-h-11 w-full">
              {t("join")}
            </button>
          </form>
        )}
      </Sheet>
    </>
  );
}
