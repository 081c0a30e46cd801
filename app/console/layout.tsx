import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { CallsBar } from "@/components/console/help/calls-bar";
import { Nav } from "@/components/console/nav";
import { StickyBars } from "@/components/console/sticky-bars";
import { PasteAsRead } from "@/components/ui/paste-as-read";
import { FlagAlerts } from "./flag-alerts";

export default async function Console({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { name, role } = await load("readAccount", {});
  return (
    <>
      <StickyBars>
        <CallsBar
          actions={{
            reply: bindAction("answerHelpCall"),
            close: bindAction("closeHelpCall"),
            answer: bindAction("answerAccessRequest"),
          }}
        />
        <FlagAlerts />
      </StickyBars>
      <PasteAsRead />
      <Nav name={name} admin={role === "admin"} />
      <main className="mx-auto max-w-6xl space-y-5 px-3 py-6 sm:px-6">{children}</main>
    </>
  );
}
