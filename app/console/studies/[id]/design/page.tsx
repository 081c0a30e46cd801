import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { DesignEditor } from "@/components/editor/design/design-editor";

export default async function Design({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const { account, design, revision, form, lacking, frozen, edits } = await load("readDesign", {
    study: id,
  });
  const locked = frozen
    ? "This design is frozen. To change it, clone the study from its overview."
    : edits
      ? undefined
      : "You can view this design, but not change it.";
  return (
    <DesignEditor
      id={id}
      account={account}
      saved={design}
      form={form}
      lacking={lacking}
      locked={locked}
      save={bindAction("saveDesign", { study: id, revision })}
      preview={bindAction("previewDraft", { study: id })}
      listQuotes={bindAction("listQuotes", { study: id })}
      upload={bindAction("uploadPicture", { study: id })}
    />
  );
}
