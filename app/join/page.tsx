import { headers } from "next/headers";
import { createTranslator } from "next-intl";
import type { ReactNode } from "react";
import { load } from "@/app/perform";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { Sheet } from "@/components/ui/sheet";

interface Props {
  searchParams: Promise<{ why?: string; code?: string }>;
}

/** Where people type a class's code. */
export default async function TypeCode({ searchParams }: Props): Promise<ReactNode> {
  const { why, code } = await searchParams;
  const acceptLanguage = (await headers()).get("accept-language") ?? "";
  const { language, messages } = await load("readCodePage", { acceptLanguage });
  const t = createTranslator({ locale: language, messages, namespace: "classCode" });
  return (
    <Sheet lang={language} title={t("title")}>
      {(why === "unknown" || why === "throttled" || why === "not-a-code") && (
        <Alert tone="bad">{t(why)}</Alert>
      )}
      <form method="post" action="/join/class" className="space-y-4">
        <Field label={t("code")} hint={t("hint")}>
          <input
            name="code"
            required
            // biome-ignore lint/a11y/noAutofocus: it is the page's only field.
            autoFocus
            defaultValue={code}
            autoComplete="off"
            autoCorrect="off"
            autoCapitalize="characters"
            spellCheck={false}
            enterKeyHint="go"
            className="input min-h-14 text-center font-mono text-2xl uppercase tracking-widest"
          />
        </Field>
        <button type="submit" className="btn btn-primary min-h-11 w-full">
          {t("button")}
        </button>
      </form>
    </Sheet>
  );
}
