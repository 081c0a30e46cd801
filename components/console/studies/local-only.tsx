import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";

export function LocalOnly(): ReactNode {
  return (
    <Alert tone="warn">
      The link works only on this computer. Stop Milliner and start it again with{" "}
      <code className="whitespace-nowrap">npm start lan</code> for phones on the same Wi-Fi, or{" "}
      <code className="whitespace-nowrap">npm start tunnel</code> for any network. Nothing is lost.
    </Alert>
  );
}
