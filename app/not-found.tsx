import type { ReactNode } from "react";
import { Sheet } from "@/components/ui/sheet";

export default function NotFound(): ReactNode {
  return (
    <Sheet title="This link leads nowhere">
      <p>
        It may be mistyped, expired, or meant for someone else. Check that you copied all of it, or
        ask whoever sent it for a new one.
      </p>
      <p className="hint">
        Running a discussion or a study?{" "}
        <a className="link" href="/console">
          Go to the console
        </a>
        .
      </p>
    </Sheet>
  );
}
