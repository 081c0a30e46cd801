import type { ReactNode } from "react";
import { offer } from "@/app/offer";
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
      save={offer("saveDesign", { study: id, revision })}
      preview={offer("previewDraft", { study: id })}
      listQuotes={offer("listQuotes", { study: id })}
      upload={offer("uploadPicture", { study: id })}
    />
  );
}
