import { Download, Share2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { modelWork } from "@/app/console/model-work";
import { type IdParams, load, request } from "@/app/perform";
import { GroupingEditor } from "@/components/report/grouping-editor";
import { ModelPanel } from "@/components/report/model-panel";
import { NameDoubts } from "@/components/report/name-doubts";
import { PrintButton } from "@/components/report/print-button";
import { SharePanel } from "@/components/report/share-panel";
import { Alert } from "@/components/ui/alert";
import { Empty } from "@/components/ui/page";
import { ApprovalControls } from "../approvals";
import { LastRoundControls } from "../last-round";

export const metadata = { title: "Report" };

export default async function Report({ params }: IdParams): Promise<ReactNode> {
  const { id } = await params;
  const here = { study: id };
  const work = await modelWork(here.study, "report");
  const report = await request("readReport", here);
  if (!report.ok) return <Alert tone="warn">{report.error}</Alert>;
  const { html, tools } = report.value;
  if (!html) return <Empty>The report appears here once a group has met.</Empty>;
  const file = `/console/studies/${id}/report/file`;
  return (
    <>
      <div className="flex flex-wrap gap-2 print:hidden">
        {tools && (
          <Link className="btn btn-primary" href="#sharing" prefetch={false}>
            <Share2 /> {tools.link ? "Shared" : "Share…"}
          </Link>
        )}
        <a className="btn" href={file} download>
          <Download /> Download
        </a>
        <a className="btn" href={`${file}?shared`} download>
          <Download /> Participants' copy
        </a>
        <PrintButton />
      </div>
      {/* biome-ignore lint/security/noDangerouslySetInnerHtml: React made this markup on the server, and escaped every text in it. */}
      <div dangerouslySetInnerHTML={{ __html: html }} />
      {tools && (
        <div id="sharing" className="grid gap-5 border-t pt-5 md:grid-cols-2 print:hidden">
          <div className="min-w-0 empty:hidden md:col-span-2">
            <ApprovalControls {...here} forReport />
          </div>
          <SharePanel
            link={tools.link}
            risks={tools.risks}
            review={`/console/datasets/${id}/review`}
            start={bindAction("shareReport", { ...here, shared: true })}
            stop={bindAction("shareReport", { ...here, shared: false })}
          >
            <NameDoubts
              doubts={await load("readNameDoubts", here)}
              settle={bindAction("settleNameDoubt", here)}
            />
          </SharePanel>
          <ModelPanel model={tools.model} progress={tools.progress} work={work}>
            <GroupingEditor
              groupings={tools.groupings}
              regroup={bindAction("regroupOption", here)}
              reset={bindAction("resetGrouping", here)}
            />
          </ModelPanel>
          <LastRoundControls {...here} />
        </div>
      )}
    </>
  );
}
