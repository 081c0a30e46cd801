import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { compareProps } from "@/app/console/facilitators/compare-props";
import { load } from "@/app/perform";
import { FacilitatorEditor } from "@/components/editor/facilitator-editor";
import { PageTitle } from "@/components/ui/page";
import { Translated } from "@/components/ui/translated";

export const metadata = { title: "Facilitator editor" };

export default async function Edit({
  searchParams,
}: {
  searchParams: Promise<{ from?: string }>;
}): Promise<ReactNode> {
  const from = String((await searchParams).from);
  const { account, editable, models, others, discussions, messages } = await load(
    "readFacilitator",
    {
      from,
    },
  );
  const { title, form, usesModel, canTailor, ...initial } = editable;
  return (
    <Translated embedded locale="en" messages={{ controls: messages.controls }}>
      <PageTitle
        title={from === initial.preset ? title : from.replace("@", ", version ")}
        hint="You are editing a copy. The original stays as it is."
      />
      <FacilitatorEditor
        key={from}
        account={account}
        source={from}
        initial={initial}
        form={form}
        endpoints={usesModel ? models : undefined}
        others={others}
        discussions={discussions}
        save={bindAction("saveFacilitator")}
        test={bindAction("testModel")}
        testProgram={bindAction("testProgram")}
        tailor={canTailor ? bindAction("tailorFacilitator") : undefined}
        previewFile={bindAction("previewTranscript")}
        preview={bindAction("previewFacilitator")}
        compare={await compareProps()}
      />
    </Translated>
  );
}
