import type { ReactNode } from "react";
import type { Statements } from "../statements";
import { usePage } from "./context";

export function GroupStatements({ question, texts }: Statements): ReactNode {
  const { say, inTurns } = usePage();
  return (
    <section className="question">
      <p className="eyebrow">{say("statements.title")}</p>
      <h2 dir="auto">{question}</h2>
      <p className="soft">{say("statements.about")}</p>
      {inTurns(texts, ({ group, text }, index) => (
        <div key={index}>
          <h3>{say("group", { number: group })}</h3>
          <p dir="auto">{text}</p>
        </div>
      ))}
    </section>
  );
}
