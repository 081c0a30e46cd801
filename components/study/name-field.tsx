import { createTranslator } from "next-intl";
import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Field } from "@/components/ui/field";
import { limits } from "@/core/basics/limits";

const refusals = ["name-taken", "name-reserved", "name-unfit"] as const;

interface Props {
  language: string;
  messages: { study: { begin: Record<"name" | (typeof refusals)[number], string> } };
  hint?: string;
  /** What they typed last time. */
  typed?: string;
  /** Why the last try was turned away, which may be for its name. */
  why?: string;
}

/** Asks a newcomer to a class or a single discussion for their own name. */
export function NameField({ language, messages, hint, typed, why }: Props): ReactNode {
  const t = createTranslator({ locale: language, messages, namespace: "study.begin" });
  const refusal = refusals.find((each) => each === why);
  return (
    <>
      {refusal && <Alert tone="bad">{t(refusal, { most: limits.nameChars })}</Alert>}
      <Field label={t("name")} hint={hint}>
        <input
          name="name"
          dir="auto"
          defaultValue={typed}
          maxLength={limits.nameChars}
          autoComplete="given-name"
          className="input min-h-11"
        />
      </Field>
    </>
  );
}
