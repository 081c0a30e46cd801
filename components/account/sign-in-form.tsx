"use client";

import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";

const causes: Record<string, string> = {
  CredentialsSignin:
    "That address and password do not match. Check both and try again. If they are right, ask an admin whether your account is disabled.",
  throttled: "Too many failed attempts. Wait 15 minutes and try again.",
};

export async function enter({ email, password }: Values): Promise<Outcome> {
  const result = await signIn("credentials", { email, password, redirect: false });
  if (!result || result.error)
    return fail(causes[result?.error ?? ""] ?? "The server could not sign you in. Try again.");
  const next = new URLSearchParams(location.search).get("next");
  // Anything else could lead to another site.
  location.assign(next?.startsWith("/console/") ? next : "/console");
  return succeed();
}

export function SignInForm(): ReactNode {
  return (
    <Form action={enter} submit="Sign in">
      <Field label="E-mail address">
        <input name="email" type="email" required autoComplete="username" className="input" />
      </Field>
      <Field label="Password">
        <input
          name="password"
          type="password"
          required
          autoComplete="current-password"
          className="input"
        />
      </Field>
    </Form>
  );
}
