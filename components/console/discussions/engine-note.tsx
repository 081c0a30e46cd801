import type { ReactNode } from "react";
import { Alert } from "@/components/ui/alert";

/** Says plainly what writes the facilitator's posts. */
export function EngineNote({ engine, model }: { engine: string; model?: string }): ReactNode {
  if (engine === "script") return null;
  if (engine === "model") return <Alert>Engine: the language model {model}.</Alert>;
  if (engine === "address")
    return <Alert>Engine: the program “{model}”, which is sent the posts.</Alert>;
  return (
    <Alert>
      {engine === "rules"
        ? "Engine: built-in rules, with no language model. They keep time, track options and ask questions, but know no facts. "
        : "This facilitator needs a language model, and none is connected. "}
      <a className="link" href="/console/models">
        Connect a model
      </a>
    </Alert>
  );
}
