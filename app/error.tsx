"use client";

import type { ReactNode } from "react";
import { Sheet } from "@/components/ui/sheet";

export default function Failed(): ReactNode {
  return (
    <Sheet title="This page could not be loaded">
      <p>The server or its database did not answer. What was already saved is safe.</p>
      <button type="button" className="btn btn-primary" onClick={() => location.reload()}>
        Try again
      </button>
    </Sheet>
  );
}
