"use client";

import type { ReactNode } from "react";
import { Sheet } from "@/components/ui/sheet";

/** Next gives a `digest` only to an error that was thrown on the server. */
export default function Failed({ error }: { error: Error & { digest?: string } }): ReactNode {
  return (
    <Sheet title="This page could not be loaded">
      <p>
        {error.digest
          ? "The server or its database did not answer."
          : "Something went wrong in this browser while it was showing the page."}{" "}
        What was already saved is safe.
      </p>
      <button type="button" className="btn btn-primary" onClick={() => location.reload()}>
        Try again
      </button>
    </Sheet>
  );
}
