import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { Alert } from "@/components/ui/alert";
import { CopyLink } from "@/components/ui/copy-link";
import { Field } from "@/components/ui/field";
import { ActionButton, Form } from "@/components/ui/form";
import { PageTitle, Section } from "@/components/ui/page";

export const metadata = { title: "Slack" };

export default async function Slack(): Promise<ReactNode> {
  const { manifest, from, trouble, owner, accounts, usd, capUsd } = await load("readSlack", {});
  const secret = {
    type: "password",
    autoComplete: "off",
    required: !from,
    placeholder: from && "Unchanged",
    className: "input",
  };
  const copyManifest = <CopyLink label="App manifest" url={manifest} copy="Copy the manifest" />;
  return (
    <>
      <PageTitle
        title="Slack"
        hint="Hold discussions in your team's channels. This server needs no public address for it."
      />
      {trouble && <Alert tone="bad">{trouble}</Alert>}
      {from && (
        <Section
          title="Your app"
          hint={`Its tokens come from the ${from}. In a channel, type /invite @Milliner and then /milliner.`}
        >
          <div className="flex flex-wrap gap-2">
            <ActionButton action={bindAction("testSlack")}>Test the connection</ActionButton>
            {from === "console" && (
              <ActionButton
                className="btn btn-danger"
                confirm="Forget the tokens? Discussions under way in Slack will fall silent."
                action={bindAction("disconnectSlack")}
              >
                Disconnect
              </ActionButton>
            )}
          </div>
          <details>
            <summary className="link text-sm">Show the app's manifest</summary>
            <div className="mt-2">{copyManifest}</div>
          </details>
        </Section>
      )}
      {!from && (
        <Section
          title="Make the app"
          hint="At api.slack.com/apps, choose Create New App, then From a manifest, and paste this. Then install it in your workspace."
        >
          {copyManifest}
        </Section>
      )}
      <Section title="Settings" hint="New tokens are tested before they are stored, encrypted.">
        <Form action={bindAction("saveSlack")} submit="Save">
          <div className="grid gap-3 sm:grid-cols-2">
            <Field
              label="App-level token"
              hint="Make one under Basic Information, with the scope connections:write. It begins with xapp-."
            >
              <input name="appToken" {...secret} />
            </Field>
            <Field label="Bot token" hint="It is under OAuth & Permissions, and begins with xoxb-.">
              <input name="botToken" {...secret} />
            </Field>
            <Field
              label="Owner"
              hint="This account hosts every discussion that is started in Slack, and can read it."
            >
              <select name="owner" defaultValue={owner} className="input">
                {accounts.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            </Field>
            <Field
              label="Spending cap (US dollars)"
              hint={`For all of them together, deleted ones included, at the prices under Models. They have cost $${usd.toFixed(2)} so far. At the cap, no model is called.`}
            >
              <input
                name="capUsd"
                type="number"
                min="0.01"
                step="0.01"
                required
                defaultValue={capUsd}
                className="input"
              />
            </Field>
          </div>
        </Form>
      </Section>
    </>
  );
}
