"use client";

import { type ReactNode, useState } from "react";
import { Alert } from "@/components/ui/alert";
import { CopyLink } from "@/components/ui/copy-link";
import { Field } from "@/components/ui/field";
import { ActionButton, Form, type Values } from "@/components/ui/form";
import { Empty, Section } from "@/components/ui/page";
import { When } from "@/components/ui/when";
import { limits } from "@/core/basics/limits";
import { type Outcome, succeed } from "@/core/basics/outcome";
import { type TokenRow, usualTokenDays } from "@/core/contract/tokens";

interface Props {
  tokens: TokenRow[];
  /** The value is the new token's secret. */
  create(values: Values): Promise<Outcome<string>>;
  revoke(which: { token: string }): Promise<Outcome<unknown>>;
}

function Token({ token, revoke }: { token: TokenRow } & Pick<Props, "revoke">): ReactNode {
  const { id, name, readOnly, expired, expiresAt, usedAt } = token;
  return (
    <li className="flex flex-wrap items-center gap-2 py-2">
      <div className="min-w-0 flex-1 basis-48">
        <p className="words font-medium">{name}</p>
        <p className="hint">
          {expired ? "Expired" : "Expires"} <When at={new Date(expiresAt)} />.{" "}
          {usedAt ? (
            <>
              Last used <When at={new Date(usedAt)} />.
            </>
          ) : (
            "Never used."
          )}
        </p>
      </div>
      {expired && <span className="tag bg-warn-tint text-warn">Expired</span>}
      <span className="tag">{readOnly ? "Read-only" : "Full access"}</span>
      <ActionButton
        className="btn btn-small btn-danger"
        confirm={
          expired ? undefined : `Revoke "${name}"? Scripts that use it stop working at once.`
        }
        action={() => revoke({ token: id })}
      >
        {expired ? "Remove" : "Revoke"} <span className="sr-only">{name}</span>
      </ActionButton>
    </li>
  );
}

export function ApiTokens({ tokens, create, revoke }: Props): ReactNode {
  const [secret, setSecret] = useState<string>();
  const make = async (values: Values): Promise<Outcome> => {
    const made = await create(values);
    if (!made.ok) return made;
    setSecret(made.value);
    return succeed();
  };
  return (
    <Section
      title="API tokens"
      hint="A token lets a script create studies and download their data as you. Keep it as you would a password."
    >
      {tokens.length === 0 ? (
        <Empty>You have no tokens.</Empty>
      ) : (
        <ul className="divide-y">
          {tokens.map((token) => (
            <Token key={token.id} token={token} revoke={revoke} />
          ))}
        </ul>
      )}
      {/* The form gives way to the secret, so that a second click cannot replace it unread. */}
      {secret ? (
        <div className="max-w-xl space-y-3">
          <Alert tone="good">Copy your new token now. It is not shown again.</Alert>
          <CopyLink label="Your new token" url={secret} />
          <button type="button" className="btn" onClick={() => setSecret(undefined)}>
            I have copied it
          </button>
        </div>
      ) : (
        <Form action={make} submit="Make a token" className="max-w-sm space-y-4">
          <Field label="What it is for" hint="The log names it beside whatever it does.">
            <input name="name" required maxLength={80} autoComplete="off" className="input" />
          </Field>
          <Field label="Access">
            <select name="readOnly" className="input">
              <option value="true">Read-only: results and datasets</option>
              <option value="false">Full: also create, launch and delete</option>
            </select>
          </Field>
          <Field label="Expires after">
            <select name="days" defaultValue={usualTokenDays} className="input">
              {[7, 30, usualTokenDays, limits.tokenDays].map((days) => (
                <option key={days} value={days}>
                  {days} days
                </option>
              ))}
            </select>
          </Field>
        </Form>
      )}
    </Section>
  );
}
