import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import { ApprovalsPanel } from "@/components/moderation/approvals-panel";

interface Props {
  study: string;
  /** It lists all that the shared report would quote, and not only the options that the wall would show. */
  forReport: boolean;
}

export async function ApprovalControls({ study, forReport }: Props): Promise<ReactNode> {
  const approvals = await load("readApprovals", { study, forReport });
  const actions = {
    letThrough: bindAction("letWordsThrough", { study }),
    setAutomatic: bindAction("setAutomaticApproval", { study }),
    showName: bindAction("settleFlag", { dataset: study, status: "dismissed" }),
    command: bindAction("commandDiscussion"),
  };
  return approvals && <ApprovalsPanel {...approvals} forReport={forReport} actions={actions} />;
}
