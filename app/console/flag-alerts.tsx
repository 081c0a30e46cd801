import type { ReactNode } from "react";
import { offer } from "@/app/offer";
import { FlagsBar } from "@/components/moderation/flags-bar";

export function FlagAlerts(): ReactNode {
  return (
    <FlagsBar actions={{ command: offer("commandDiscussion"), settle: offer("settleFlag") }} />
  );
}
