"use client";

import { Repeat } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Form, type Values } from "@/components/ui/form";
import type { Outcome } from "@/core/basics/outcome";
import { ClassNameField } from "./class-name-field";

export function RunAgain({ run }: { run(values: Values): Promise<Outcome<unknown>> }): ReactNode {
  const [asking, setAsking] = useState(false);
  const title = "Run again with another class";
  return (
    <>
      <button type="button" className="btn" onClick={() => setAsking(true)}>
        <Repeat /> {title}
      </button>
      {asking && (
        <Dialog title={title} closeLabel="Close" onClose={() => setAsking(false)}>
          <Form action={run} submit="Get the link and QR code">
            <p className="text-sm">
              The new class gets the same questions and settings, with a code and a report of its
              own. This one stays as it is.
            </p>
            <ClassNameField />
          </Form>
        </Dialog>
      )}
    </>
  );
}
