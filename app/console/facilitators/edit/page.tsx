import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { requireAccount } from "@/app/access";
import { FacilitatorEditor } from "@/components/editor/facilitator-editor";
import { PageTitle } from "@/components/ui/page";
import { Translated } from "@/components/ui/translated";
import { services } from "@/server/bridge";
import { testModel } from "../../models/actions";
import { previewFacilitator, saveFacilitator, tailorFacilitator } from "../actions";

export const metadata = { title: "Facilitator editor" };

export default async function Edit({
  searchParams,
}: {
  searchParams: Promise<{ from?: string }>;
}): Promise<ReactNode> {
  const account = await requireAccount();
  const from = String((await searchParams).from);
  const { editor, endpoints, library, discussions, languages } = services();
  const { title, form, usesModel, canTailor, ...initial } = (await editor.open(from)) ?? notFound();
  const models = (await endpoints.list()).map(({ id, name, model }) => ({ id, name, model }));
  const { controls } = languages.of("en").catalogue.ui;
  return (
    <Translated embedded locale="en" messages={{ controls }}>
      <PageTitle
        title={from === initial.preset ? title : from.replace("@", ", version ")}
        hint="You are editing a copy. The original stays as it is."
      />
      <FacilitatorEditor
        source={from}
        initial={initial}
        form={form}
        endpoints={usesModel ? models : undefined}
        others={await library.choices()}
        discussions={await discussions.past(account)}
        save={saveFacilitator}
        test={testModel}
        tailor={canTailor ? tailorFacilitator : undefined}
        preview={previewFacilitator}
      />
    </Translated>
  );
}
