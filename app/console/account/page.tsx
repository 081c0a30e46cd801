import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { ApiTokens } from "@/components/account/api-tokens";
import { SignOut } from "@/components/account/sign-out";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { PageTitle, Section } from "@/components/ui/page";

export const metadata = { title: "Your account" };

export default async function YourAccount(): Promise<ReactNode> {
  const { name, email } = await load("readAccount", {});
  const tokens = await load("listTokens", {});
  return (
    <>
      <PageTitle title={name} hint={email}>
        <SignOut />
      </PageTitle>
      <ApiTokens
        tokens={tokens}
        create={bindAction("createToken")}
        revoke={bindAction("revokeToken")}
      />
      <Section
        title="Change your password"
        hint="This signs you out everywhere, and revokes your API tokens."
      >
        <Form
          action={bindAction("changePassword")}
          clears
          submit="Change password"
          className="max-w-sm space-y-4"
        >
          <Field label="Current password">
            <input
              name="current"
              type="password"
              required
              autoComplete="current-password"
              className="input"
            />
          </Field>
          <Field label="New password" hint="At least 10 characters.">
            <input
              name="next"
              type="password"
              required
              minLength={10}
              autoComplete="new-password"
              className="input"
            />
          </Field>
        </Form>
      </Section>
    </>
  );
}
