import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { LogTable } from "@/components/console/log-table";
import { inWords } from "@/components/console/status-tag";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { PageTitle, Section } from "@/components/ui/page";

export const metadata = { title: "People" };

function Changes({
  account,
  name,
  admin,
  disabled,
}: {
  account: string;
  name: string;
  admin: boolean;
  disabled: boolean;
}): ReactNode {
  const links = admin ? " Every open invitation and reset link is cancelled too." : "";
  return (
    <>
      <ActionButton
        className="btn btn-small"
        confirm={admin ? `Make ${name} a researcher?${links}` : `Let ${name} open every study?`}
        action={bindAction("setRole", { account, role: admin ? "researcher" : "admin" })}
      >
        {admin ? "Make a researcher" : "Make an admin"}
      </ActionButton>
      <ActionButton
        className="btn btn-small"
        confirm={
          disabled
            ? undefined
            : `Sign ${name} out, and keep them out until you enable the account?${links}`
        }
        action={bindAction("setDisabled", { account, disabled: !disabled })}
      >
        {disabled ? "Enable" : "Disable"}
      </ActionButton>
      <ActionButton
        className="btn btn-small btn-danger"
        confirm={`Remove the account of ${name} for good? Their studies and discussions become yours.${links}`}
        action={bindAction("removeAccount", { account })}
      >
        Remove
      </ActionButton>
    </>
  );
}

export default async function People(): Promise<ReactNode> {
  const { own, accounts, links, log } = await load("listAccounts", {});
  return (
    <>
      <PageTitle
        title="People"
        hint="Admins connect models, invite people and can open every study. Researchers see their own and those shared with them."
      />
      <Section title="Accounts">
        <ul className="divide-y">
          {accounts.map(({ id, name, email, role, disabled }) => (
            <li key={id} className="flex flex-wrap items-center gap-2 py-2">
              <p className="words min-w-0 flex-1 basis-48">
                <span className="font-medium">{name}</span> <span className="hint">{email}</span>
              </p>
              <span className="tag">{inWords(role)}</span>
              {disabled ? (
                <span className="tag bg-warn-tint text-warn">Disabled</span>
              ) : (
                <ActionButton
                  className="btn btn-small"
                  action={bindAction("resetPassword", { email })}
                >
                  Make a reset link
                </ActionButton>
              )}
              {id !== own && (
                <Changes account={id} name={name} admin={role === "admin"} disabled={disabled} />
              )}
            </li>
          ))}
        </ul>
      </Section>
      <Section
        title="Invite someone"
        hint="You get a link that works once, for a week. Send it to them yourself."
      >
        <Form
          action={bindAction("invite")}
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
      {links.length > 0 && (
        <Section title="Open links">
          <ul className="divide-y">
            {links.map(({ id, role, email, expiresAt }) => (
              <li key={id} className="flex flex-wrap items-center gap-2 py-2 text-sm">
                <p className="words min-w-0 flex-1 basis-48">
                  {email ? `Resets the password of ${email}` : `Invites a new ${role}`}{" "}
                  <span className="hint">until {new Date(expiresAt).toUTCString()}</span>
                </p>
                <ActionButton
                  className="btn btn-small"
                  action={bindAction("cancelLink", { link: id })}
                >
                  Cancel it
                </ActionButton>
              </li>
            ))}
          </ul>
        </Section>
      )}
      <LogTable lines={log} />
    </>
  );
}
