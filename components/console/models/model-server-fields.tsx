"use client";

import { type ReactNode, useId, useState } from "react";
import { Check, Field } from "@/components/ui/field";
import { Result, Spinner } from "@/components/ui/form";
import { useAction } from "@/components/ui/use-action";
import type { Outcome } from "@/core/basics/outcome";
import type { ProviderChoice, SavedModel } from "./model-facts";

export interface ServerFieldsProps {
  endpoint?: SavedModel;
  providers: ProviderChoice[];
  list(server: object): Promise<Outcome<string[]>>;
}

/** Where a model is, its key and its name, which can be picked from the server's own list. */
export function ModelServerFields({ endpoint, providers, list }: ServerFieldsProps): ReactNode {
  const withId = (id?: string): ProviderChoice | undefined => providers.find((p) => p.id === id);
  const [provider, setProvider] = useState(endpoint ? withId(endpoint.provider) : providers[0]);
  const [url, setUrl] = useState(endpoint?.baseUrl ?? provider?.url ?? "");
  const [apiKey, setApiKey] = useState("");
  const [removeKey, setRemoveKey] = useState(false);
  const [listedAt, setListedAt] = useState<string>();
  const { pending, outcome, run } = useAction<string[]>();
  const listId = useId();

  // A list from one server says nothing about the next.
  const listing = listedAt === url ? outcome : undefined;
  const names = listing?.ok ? listing.value : [];
  const askServer = (): void => {
    setListedAt(url);
    const baseUrl = url || undefined;
    const key = { apiKey, removeKey: String(removeKey) };
    run(() => list({ id: endpoint?.id, provider: provider?.id, baseUrl, ...key }));
  };
  const isOpenAi = provider?.id === "openai";
  return (
    <>
      <Field label="Service" hint={provider?.advice}>
        <select
          name="provider"
          className="input"
          value={provider?.id ?? ""}
          onChange={({ target }) => {
            setProvider(withId(target.value));
            setUrl(withId(target.value)?.url ?? "");
          }}
        >
          {providers.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
          <option value="">Another server</option>
        </select>
      </Field>
      <Field label="Base URL">
        <input
          name="baseUrl"
          type="url"
          required
          className="input"
          placeholder="https://example.org/v1"
          value={url}
          onChange={({ target }) => {
            setUrl(target.value);
            // OpenAI is chosen from the start, and its large context must not be assumed of others.
            if (isOpenAi && !target.value.includes("api.openai.com")) setProvider(undefined);
          }}
        />
      </Field>
      <div className="space-y-1">
        <Field
          label="API key"
          hint={
            endpoint?.hasKey
              ? "Leave empty to keep the saved key. A new base URL needs it again."
              : "Stored encrypted, and never shown again. Your own server may need none."
          }
        >
          <input
            name="apiKey"
            type="password"
            autoComplete="off"
            className="input"
            onChange={({ target }) => setApiKey(target.value)}
          />
        </Field>
        {endpoint?.hasKey && (
          <Check
            name="removeKey"
            label="Remove the saved key"
            onChange={({ target }) => setRemoveKey(target.checked)}
          />
        )}
      </div>
      <div className="space-y-2">
        <Field label="Model">
          <input
            name="model"
            list={listId}
            required={!isOpenAi}
            autoComplete="off"
            className="input"
            placeholder={isOpenAi ? "gpt-6-luna" : undefined}
            defaultValue={endpoint?.model}
          />
        </Field>
        <datalist id={listId}>
          {names.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <button type="button" className="btn" disabled={pending} onClick={askServer}>
          {pending && <Spinner />} List the server's models
        </button>
        <Result outcome={listing?.ok ? { ok: true, value: found(names) } : listing} />
      </div>
    </>
  );
}

function found(names: string[]): string {
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  return `Found ${names.slice(0, 3).join(", ")}${more}. Choose from the suggestions in the Model box.`;
}
