import type { ReactNode } from "react";
import { publicOrigin } from "@/app/responses";
import { LabSeats, RehearsalForm, Sharing, StudyLink } from "@/components/console/study-overview";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import { services } from "@/server/bridge";
import {
  addSeats,
  checkStudy,
  cloneStudy,
  deleteStudy,
  launchStudy,
  rehearseStudy,
  setStudyOpen,
  shareStudy,
} from "./actions";
import { openStudy, type StudyParams } from "./study";

export default async function Overview({ params }: StudyParams): Promise<ReactNode> {
  const { id } = await params;
  const { study, account } = await openStudy(id, "view");
  const { studies, identities, endpoints } = services();
  const { design, plan, status, simulated } = study;
  const { source, places } = design.recruit;
  const edits = account.can("edit");
  const shape = `${places} places, in groups of ${design.groupSize}. Rounds: ${plan.discussionSteps.length}. Cells: ${plan.cells.length}.`;
  return (
    <>
      <Section title={status === "draft" ? "Launch" : "Status"} hint={shape}>
        <p className="words text-sm">
          {status === "draft"
            ? "Launching freezes the design and opens the link. Preflight blocks a launch that would waste money."
            : `The design is frozen, with the hash ${study.designHash}.`}
        </p>
        {edits && !simulated && (
          <div className="flex flex-wrap gap-2">
            {status === "draft" ? (
              <>
                <ActionButton action={checkStudy.bind(null, id)}>Run preflight</ActionButton>
                <ActionButton
                  className="btn btn-primary"
                  confirm="Launch this study? Its design can never be changed afterwards."
                  action={launchStudy.bind(null, id)}
                >
                  Launch
                </ActionButton>
              </>
            ) : (
              <ActionButton action={setStudyOpen.bind(null, id, status !== "open")}>
                {status === "open" ? "Close to new people" : "Open again"}
              </ActionButton>
            )}
          </div>
        )}
      </Section>
      {edits && !simulated && (
        <StudyLink source={source} code={study.code} {...(await publicOrigin())} />
      )}
      {edits && source === "lab" && (
        <LabSeats id={id} seats={await identities.seats(id)} add={addSeats.bind(null, id)} />
      )}
      {edits && !simulated && (
        <RehearsalForm
          groupSize={design.groupSize}
          model={(await endpoints.choose())?.name}
          rehearse={rehearseStudy.bind(null, id)}
        />
      )}
      {account.can("own") && (
        <Sharing members={await studies.members(id)} share={shareStudy.bind(null, id)} />
      )}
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
            <ActionButton action={cloneStudy.bind(null, id)}>Clone</ActionButton>
            {account.can("own") && (
              <ActionButton
                className="btn btn-danger"
                confirm="Delete this study with all of its participants, discussions and answers? This cannot be undone."
                action={deleteStudy.bind(null, id)}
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
