import type { ReactNode } from "react";
import { offer } from "@/app/offer";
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
    letThrough: offer("letWordsThrough", { study }),
    setAutomatic: offer("setAutomaticApproval", { study }),
    showName: offer("settleFlag", { dataset: study, status: "dismissed" }),
    command: offer("commandDiscussion"),
  };
  return approvals && <ApprovalsPanel {...approvals} forReport={forReport} actions={actions} />;
}
