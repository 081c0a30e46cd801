import type { ReactNode } from "react";
import { offer } from "@/app/offer";
import { load } from "@/app/perform";
import { LogTable } from "@/components/console/log-table";
import { inWords } from "@/components/console/status-tag";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { PageTitle, Section } from "@/components/ui/page";

export const metadata = { title: "People" };

export default async function People(): Promise<ReactNode> {
  const { accounts, log } = await load("listAccounts", {});
  return (
    <>
      <PageTitle
        title="People"
        hint="Admins connect models, invite people and can open every study. Researchers see their own and those shared with them."
      />
      <Section title="Accounts">
        <ul className="divide-y">
          {accounts.map(({ id, name, email, role }) => (
            <li key={id} className="flex flex-wrap items-center gap-2 py-2">
              <p className="words min-w-0 flex-1 basis-48">
                <span className="font-medium">{name}</span> <span className="hint">{email}</span>
              </p>
              <span className="tag">{inWords(role)}</span>
              <ActionButton className="btn btn-small" action={offer("resetPassword", { email })}>
                Make a reset link
              </ActionButton>
            </li>
          ))}
        </ul>
      </Section>
      <Section
        title="Invite someone"
        hint="You get a link that works once, for a week. Send it to them yourself."
      >
        <Form
          action={offer("invite")}
          submit="Make an invitation link"
          className="max-w-xl space-y-4"
        >
          <Field label="Role">
            <select name="role" className="input">
              <option value="researcher">Researcher</option>
              <option value="admin">Admin</option>
            </select>
          </Field>
        </Form>
      </Section>
      <LogTable lines={log} />
    </>
  );
}
