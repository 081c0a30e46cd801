import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import { FlagsBar } from "@/components/moderation/flags-bar";

export function FlagAlerts(): ReactNode {
  return (
    <FlagsBar
      actions={{ command: bindAction("commandDiscussion"), settle: bindAction("settleFlag") }}
    />
  );
}
