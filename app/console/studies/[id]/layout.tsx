import type { ReactNode } from "react";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { Tabs } from "@/components/console/nav";
import { StatusTag } from "@/components/console/status-tag";
import { Alert } from "@/components/ui/alert";
import { PageTitle } from "@/components/ui/page";

export const metadata = { title: "Study" };

export default async function StudyLayout({
  params,
  children,
}: IdParams & { children: ReactNode }): Promise<ReactNode> {
  const { id } = await params;
  const study = await load("readStudyHeading", { study: id });
  const tabs = [
    ...(study.pacedBy === "host" && study.status !== "draft" ? ["Class"] : []),
    "Design",
    "Preview",
    ...(study.pacedBy === "host" ? [] : ["Plan"]),
    ...(study.status === "draft" ? [] : ["Monitor", "Results", "Report", "Labels", "Export"]),
    ...(study.status === "draft" || study.simulated ? [] : ["Amendments"]),
    ...(study.pays ? ["Pay"] : []),
  ];
  const base = `/console/studies/${id}`;
  return (
    <>
      <div className="space-y-3 print:hidden">
        <PageTitle title={study.title}>
          <StatusTag status={study.status} />
        </PageTitle>
        {study.simulated && (
          <Alert tone="warn">
            {[
              "This is a rehearsal: every participant is simulated, and nothing here is evidence about people.",
              ...study.notes,
            ].join("\n\n")}
          </Alert>
        )}
        {study.closedAfterRestore && (
          <Alert tone="warn">
            This study was restored from a backup. Its links and its dataset are closed until its
            owner confirms, under Export, who has withdrawn since.
          </Alert>
        )}
        <Tabs
          label="Study"
          links={[
            [base, "Overview"],
            ...tabs.map((tab): [string, string] => [`${base}/${tab.toLowerCase()}`, tab]),
          ]}
        />
      </div>
      {children}
    </>
  );
}
