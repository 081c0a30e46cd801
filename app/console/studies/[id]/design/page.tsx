import type { ReactNode } from "react";
import { DesignBuilder } from "@/components/editor/design-builder";
import { services } from "@/server/bridge";
import { saveDesign } from "../actions";
import { openStudy, type StudyParams } from "../study";

export default async function Design({ params }: StudyParams): Promise<ReactNode> {
  const { id } = await params;
  const { study, account } = await openStudy(id, "view");
  const edits = account.can("edit");
  const { codes: _codes, creditUrl: _url, ...recruit } = study.design.recruit;
  const locked =
    study.status !== "draft"
      ? "This design is frozen. To change it, clone the study from its overview."
      : edits
        ? undefined
        : "You can view this design, but not change it.";
  return (
    <DesignBuilder
      id={id}
      saved={edits ? study.design : { ...study.design, recruit }}
      form={await services().studies.form()}
      locked={locked}
      save={saveDesign.bind(null, id)}
    />
  );
}
