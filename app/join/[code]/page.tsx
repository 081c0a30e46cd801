import { Clock, Eye, Sparkles, VenetianMask } from "lucide-react";
import { notFound, redirect } from "next/navigation";
import { createTranslator } from "next-intl";
import type { ReactNode } from "react";
import { cookieHeader } from "@/app/access";
import { Alert } from "@/components/ui/alert";
import { Sheet } from "@/components/ui/sheet";
import { limits } from "@/core/basics/limits";
import { services } from "@/server/bridge";

export default async function Join({
  params,
}: {
  params: Promise<{ code: string }>;
}): Promise<ReactNode> {
  const { code } = await params;
  const { discussions, seats, languages, newToken } = services();
  const room = (await discussions.byInvite(code)) ?? notFound();
  const cookies = await cookieHeader();
  if (cookies && (await seats.find(cookies, room.id))) redirect(`/room/${room.id}`);

  const { setup, closed, people } = room.state;
  const { ui } = languages.of(setup.language).catalogue;
  const t = createTranslator({ locale: setup.language, messages: ui, namespace: "join" });
  const refusal = closed ? t("over") : people.length >= limits.roomPeople ? t("full") : undefined;
  const facts = [
    [Clock, t("length", { minutes: Math.ceil(setup.durationSec / 60) })],
    [VenetianMask, t("anonymous")],
    [Eye, t("recorded")],
    ...(setup.usesModel ? [[Sparkles, t("model")] as const] : []),
  ] as const;
  return (
    <Sheet lang={setup.language} eyebrow={t("invited")} title={setup.question}>
      <ul className="space-y-2">
        {facts.map(([Icon, text]) => (
          <li key={text} className="hint flex gap-2">
            <Icon className="mt-0.5 size-4 shrink-0" /> {text}
          </li>
        ))}
      </ul>
      {refusal ? (
        <Alert tone="warn">{refusal}</Alert>
      ) : (
        // A button, so that a link preview takes no seat. Both clicks of a double click send one token.
        <form method="post" action={`/join/${code}/seat`}>
          <input type="hidden" name="token" value={newToken()} />
          <button type="submit" className="btn btn-primary min-h-11 w-full">
            {t("join")}
          </button>
        </form>
      )}
    </Sheet>
  );
}
