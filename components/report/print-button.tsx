"use client";

import { Printer } from "lucide-react";
import type { ReactNode } from "react";

export function PrintButton(): ReactNode {
  return (
    <button type="button" className="btn" onClick={() => window.print()}>
      <Printer /> Print
    </button>
  );
}
