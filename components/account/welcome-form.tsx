"use client";

import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import { enter } from "./sign-in-form";

interface Props {
  reset: boolean;
  accept(values: Values): Promise<Outcome<{ email: string }>>;
}

export function WelcomeForm({ reset, accept }: Props): ReactNode {
  const submit = async (values: Values): Promise<Outcome<unknown>> => {
    const accepted = await accept(values);
    return accepted.ok ? enter({ ...values, email: accepted.value.email }) : accepted;
  };
  return (
    <Form action={submit} submit={reset ? "Set password" : "Create account"}>
      {!reset && (
        <>
          <Field label="Name">
            <input name="name" required autoComplete="name" className="input" />
          </Field>
          <Field label="E-mail address" hint="You sign in with it. Milliner sends no mail.">
            <input name="email" type="email" required autoComplete="username" className="input" />
          </Field>
        </>
      )}
      <Field label="Password" hint="At least 10 characters.">
        <input
          name="password"
          type="password"
          required
          minLength={10}
          autoComplete="new-password"
          className="input"
        />
      </Field>
    </Form>
  );
}
