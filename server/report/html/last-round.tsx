import type { ReactNode } from "react";
import type { QuestionSummary } from "../compose";
import { usePage } from "./context";
import { Label } from "./option";

export function LastRoundVotes({ lastRound }: Pick<QuestionSummary, "lastRound">): ReactNode {
  const { say } = usePage();
  if (!lastRound) return null;
  const of = lastRound.reduce((sum, { votes }) => sum + votes, 0);
  return (
    <>
      <h3>{say("lastRound.title")}</h3>
      <p className="soft">{say("lastRound.about", { count: of })}</p>
      <ul className="decisions">
        {[...lastRound.entries()].map(([place, { label, votes: count }]) => (
          <li key={place}>
            <p className="decision">
              <span>
                <Label text={label} />
              </span>
              <b>{say("share", { count, of })}</b>
            </p>
            <div className="bar">
              <div style={{ width: `${((100 * count) / (of || 1)).toFixed(1)}%` }} />
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
