import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { ModelFacts } from "@/components/console/models/model-facts";
import { ModelForm } from "@/components/console/models/model-form";
import { SpendingTable } from "@/components/console/models/spending";
import { ActionButton } from "@/components/ui/form";
import { Disclosure, Empty, PageTitle, Section } from "@/components/ui/page";
import { Programs } from "./programs";

export const metadata = { title: "Models" };

export default async function Models(): Promise<ReactNode> {
  const { endpoints, providers, programs, admin, spending } = await load("listModels", {});
  const form = { providers, save: bindAction("saveModel"), list: bindAction("listServerModels") };
  return (
    <>
      <PageTitle
        title="Models"
        hint="Connect a hosted service, or any server of your own that speaks OpenAI's Chat Completions."
      />
      {endpoints.length === 0 && (
        <Empty>
          No model is connected, so Six Hats runs on built-in rules.{" "}
          {admin ? "Connect one below." : "Ask an admin to connect one."}
        </Empty>
      )}
      {endpoints.map((endpoint) => (
        <Section
          key={endpoint.id}
          title={endpoint.name}
          hint={`${endpoint.model}${endpoint.isDefault ? ", the default" : ""}`}
        >
          <ModelFacts endpoint={endpoint} providers={providers} />
          <div className="flex flex-wrap gap-2">
            <ActionButton action={bindAction("testModel", { endpoint: endpoint.id })}>
              Test the connection
            </ActionButton>
            {admin && endpoint.id !== "environment" && (
              <ActionButton
                className="btn btn-danger"
                confirm="Remove this model? Discussions that use it will run without one, and closed studies that use it cannot be reopened."
                action={bindAction("removeModel", { endpoint: endpoint.id })}
              >
                Remove
              </ActionButton>
            )}
          </div>
          {admin && endpoint.id !== "environment" && (
            <Disclosure title="Change">
              <ModelForm endpoint={endpoint} {...form} />
            </Disclosure>
          )}
        </Section>
      ))}
      {spending && <SpendingTable spending={spending} of="on this server" />}
      {admin && (
        <Section
          title="Connect a model"
          hint="Milliner finds out what the server accepts when you test it, or when it is first used."
        >
          <ModelForm key={endpoints.length} {...form} />
        </Section>
      )}
      <Programs programs={programs} admin={admin} />
    </>
  );
}
