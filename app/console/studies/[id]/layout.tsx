import Link from "next/link";
import type { ReactNode } from "react";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { Tabs, TabsWithMore } from "@/components/console/nav";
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
  const launched = study.status !== "draft";
  const byHost = study.pacedBy === "host";
  const base = `/console/studies/${id}`;
  const tab = (name: string): [string, string] => [`${base}/${name.toLowerCase()}`, name];
  const links: [string, string][] = [
    [base, "Overview"],
    ...[
      "Design",
      "Preview",
      ...(byHost ? [] : ["Plan"]),
      ...(launched
        ? ["Monitor", "Results", ...(byHost ? [] : ["Report"]), "Labels", "Export"]
        : []),
      ...(launched && !study.simulated ? ["Amendments"] : []),
      ...(study.pays ? ["Pay"] : []),
    ].map(tab),
  ];
  return (
    <>
      <div className="space-y-3 print:hidden">
        <PageTitle title={study.simulated ? `Rehearsal: ${study.title}` : study.title}>
          {study.rehearsalOf && (
            <Link
              className="btn btn-small"
              href={`/console/studies/${study.rehearsalOf}`}
              prefetch={false}
            >
              Back to the study
            </Link>
          )}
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
        {byHost && launched ? (
          <TabsWithMore label="Class" main={[tab("Class"), tab("Report")]} rest={links} />
        ) : (
          <Tabs label="Study" links={links} />
        )}
      </div>
      {children}
    </>
  );
}
