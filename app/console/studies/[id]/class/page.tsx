import { FileText, Presentation, Sheet } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { BlankWallButton } from "@/components/class/blanking";
import { ClassCode } from "@/components/class/class-code";
import { Groups } from "@/components/class/groups";
import { HostControls } from "@/components/class/host-controls";
import { RunAgain } from "@/components/class/run-again";
import { EngineNote } from "@/components/console/discussions/engine-note";
import { ArrivalHelp } from "@/components/console/studies/arrival-help";
import { Alert } from "@/components/ui/alert";
import { CopyLink } from "@/components/ui/copy-link";
import { Section } from "@/components/ui/page";
import { Qr } from "@/components/ui/qr";
import { Refresher } from "@/components/ui/refresher";
import { ApprovalControls } from "../approvals";
import { LastRoundControls } from "../last-round";

export const metadata = { title: "Class" };

export default async function Class({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const here = { study: id };
  const { wall, hosts, link, members, calls, engine, groupSize, regroup } = await load(
    "readClass",
    here,
  );
  const { stage, number, questions, question, people } = wall;
  const base = `/console/studies/${id}`;
  // Rooms close a moment after the class has ended, and only then can their words be listed.
  const settled = stage === "over" && wall.rooms.every((room) => room.stage === "closed");
  const steers = hosts && stage !== "over";
  const [title, hint] = {
    arriving: [
      "People are arriving",
      `Start when most are here. They go into groups of ${String(groupSize).replace("-", " to ")}, and latecomers join a running room.`,
    ],
    discussing: [`Question ${number} of ${questions}`, question],
    between: [
      `Question ${number} of ${questions} has ended`,
      regroup
        ? "The groups are mixed afresh when you start the next."
        : "The groups stay together.",
    ],
    over: ["The class has ended", "The report says what the groups concluded."],
  }[stage] as [string, string];
  return (
    <>
      <Refresher everyMs={settled ? 15_000 : 2_000} />
      {calls > 0 && (
        <Alert tone="warn">
          {calls === 1 ? "One person has" : `${calls} people have`} asked for help.{" "}
          <Link className="link" href={`${base}/monitor`} prefetch={false}>
            Answer under Monitor
          </Link>
        </Alert>
      )}
      <div className="grid items-start gap-5 lg:grid-cols-[1fr_20rem]">
        <div className="min-w-0 space-y-5">
          <Section title={title} hint={<span className="words">{hint}</span>}>
            {steers && (
              <HostControls
                wall={wall}
                actions={{
                  start: bindAction("startEveryone", here),
                  advance: bindAction("advanceRooms", here),
                  extend: bindAction("extendRooms", here),
                  announce: bindAction("announceToClass", here),
                  end: bindAction("endClass", here),
                }}
              />
            )}
            {(stage === "over" || stage === "between") && (
              <div className="flex flex-wrap gap-2">
                <Link
                  href={`${base}/report`}
                  prefetch={false}
                  className={stage === "over" ? "btn btn-primary" : "btn"}
                >
                  <FileText /> Read the report
                </Link>
                {hosts && number > 0 && (
                  <a className="btn" href={`${base}/files/participation.csv`} download>
                    <Sheet /> Participation sheet (CSV)
                  </a>
                )}
                {hosts && <RunAgain run={bindAction("runClassAgain", here)} />}
              </div>
            )}
          </Section>
          {hosts && (stage !== "arriving" || people > 0) && (
            <ApprovalControls {...here} forReport={stage === "over"} />
          )}
          {hosts && stage === "over" && <LastRoundControls {...here} />}
          <Section
            title={people === 1 ? "1 person" : `${people} people`}
            hint={steers && people > 0 && "Choose a name to move or remove that person."}
          >
            <Groups
              wall={wall}
              members={members}
              regroup={regroup}
              actions={
                steers
                  ? {
                      move: bindAction("moveParticipant", here),
                      remove: bindAction("removeParticipant", here),
                    }
                  : undefined
              }
            />
            {link && <ArrivalHelp url={link.url} arrived={people > 0} />}
          </Section>
        </div>
        <Section
          title="For the projector"
          hint="The wall shows the QR code until you start, and then every group's progress."
        >
          <a className="btn w-full" href={`/wall/${id}`} target="_blank" rel="noreferrer">
            <Presentation />{" "}
            {stage === "arriving" ? "Show the QR code full screen" : "Open the wall"}
          </a>
          <BlankWallButton {...here} />
          {link && (
            <>
              <Qr url={link.url} className="mx-auto size-48" />
              <ClassCode link={link} className="text-center text-sm" />
              <CopyLink label="Class link" url={link.url} />
            </>
          )}
          <EngineNote {...engine} />
        </Section>
      </div>
    </>
  );
}
