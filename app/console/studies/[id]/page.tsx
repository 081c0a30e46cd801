import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { GeneralModel } from "@/components/console/models/general-model";
import { LaunchButtons } from "@/components/console/studies/saved-design";
import { RehearsalList } from "@/components/console/studies/study-list";
import {
  LabSeats,
  RehearsalForm,
  Sharing,
  StudyLink,
} from "@/components/console/studies/study-overview";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { capacity } from "@/core/contract/monitor";

export default async function Overview({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const study = await load("readStudy", { study: id });
  const { status, simulated, source, groupSize, edits, link, seats, members } = study;
  const shape = `${capacity(study.places, study.seatCount)}, in groups of ${groupSize}. Rounds: ${study.rounds}. Cells: ${study.cells}.`;
  const here = { study: id };
  const draft = status === "draft" ? { account: study.account, study: id } : undefined;
  return (
    <>
      <Section title={status === "draft" ? "Launch" : "Status"} hint={shape}>
        <p className="words text-sm">
          {status === "draft"
            ? "Launching freezes the design and opens the link. Preflight blocks a launch that would waste money."
            : `The design is frozen, with the hash ${study.designHash}.${simulated ? "" : " Places, the spending cap and typos can be changed under Amendments."}`}
        </p>
        {edits && !simulated && (
          <div key={status} className="flex flex-wrap gap-2">
            {draft ? (
              <LaunchButtons
                draft={draft}
                check={bindAction("checkStudy", here)}
                launch={bindAction("launchStudy", { ...here, revision: study.revision })}
              />
            ) : (
              <ActionButton
                action={bindAction("setStudyOpen", { ...here, open: status !== "open" })}
              >
                {status === "open" ? "Close to new people" : "Open again"}
              </ActionButton>
            )}
          </div>
        )}
      </Section>
      {link && <StudyLink source={source} {...link} />}
      {seats && (
        <LabSeats
          id={id}
          seats={seats}
          preview={bindAction("previewRoster", here)}
          add={bindAction("addSeats", here)}
        />
      )}
      {edits && !simulated && (
        <RehearsalForm
          groupSize={groupSize}
          player={study.player}
          promise={study.rehearsalPromise}
          draft={draft}
          rehearse={bindAction("rehearseStudy", here)}
        >
          <RehearsalList rows={study.rehearsals} />
        </RehearsalForm>
      )}
      {study.generalModel && (
        <GeneralModel {...study.generalModel} change={bindAction("setGeneralModel", here)} />
      )}
      {members && <Sharing members={members} share={bindAction("shareStudy", here)} />}
      {edits && (
        <Section
          title="Design file"
          hint="It can be imported on any Milliner server. It holds your completion codes."
        >
          <div className="flex flex-wrap gap-2">
            <a className="btn" download href={`/console/studies/${id}/files/design.yaml`}>
              Download YAML
            </a>
            <a className="btn" download href={`/console/studies/${id}/files/design.json`}>
              Download JSON
            </a>
            <ActionButton action={bindAction("cloneStudy", here)}>Clone</ActionButton>
            {study.owns && (
              <ActionButton
                className="btn btn-danger"
                confirm="Delete this study with all of its participants, discussions, answers and rehearsals? This cannot be undone."
                action={bindAction("deleteStudy", here)}
              >
                Delete the study
              </ActionButton>
            )}
          </div>
        </Section>
      )}
    </>
  );
}
