import type { ReactNode } from "react";
import { Tabs } from "@/components/console/nav";
import { StatusTag } from "@/components/console/status-tag";
import { Alert } from "@/components/ui/alert";
import { PageTitle } from "@/components/ui/page";
import { services } from "@/server/bridge";
import { openStudy, type StudyParams } from "./study";

export const metadata = { title: "Study" };

export default async function StudyLayout({
  params,
  children,
}: StudyParams & { children: ReactNode }): Promise<ReactNode> {
  const { study } = await openStudy((await params).id, "view");
  const tabs = [
    "Design",
    "Preview",
    ...(study.status === "draft" ? [] : ["Monitor", "Results", "Export"]),
  ];
  const base = `/console/studies/${study.id}`;
  const notes = study.simulated ? await services().rehearsals.notes(study) : [];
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
              ...notes,
            ].join("\n")}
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
