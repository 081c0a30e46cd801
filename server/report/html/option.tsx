import type { ReactNode } from "react";
import type { CountedRemark, OptionSummary } from "../compose";
import { type Page, usePage } from "./context";

/** More reasons than this are folded away. Objections never are. */
const reasonsInView = 5;

export function Label({ text }: { text?: string }): ReactNode {
  const { say } = usePage();
  return text ? <bdi>{text}</bdi> : <i>{say("withheld")}</i>;
}

export function JoinedBy({ joinedBy }: Pick<OptionSummary, "joinedBy">): ReactNode {
  const { say } = usePage();
  if (joinedBy.length === 0) return null;
  const who = joinedBy.length > 1 ? "both" : joinedBy[0];
  return (
    <span className={joinedBy.includes("model") ? "tag model" : "tag"}>{say(`joined.${who}`)}</span>
  );
}

export function speaker({ say }: Page, number: number, name?: string): string {
  const group = say("group", { number });
  return name ? say("speaker", { name, group }) : group;
}

function Remarks({ remarks }: { remarks: CountedRemark[] }): ReactNode {
  const page = usePage();
  const { say, inTurns } = page;
  return inTurns(remarks, ({ text, group, name, note, times }, index) => (
    <blockquote key={index}>
      <p dir="auto">{text}</p>
      <footer>
        {times > 1 ? say("times", { count: times }) : speaker(page, group, name)}
        {note && ` · ${say(`notes.${note}`)}`}
      </footer>
    </blockquote>
  ));
}

function Reasons({ title, remarks }: { title: string; remarks: CountedRemark[] }): ReactNode {
  const { say } = usePage();
  const folded = remarks.slice(reasonsInView);
  if (remarks.length === 0) return null;
  return (
    <div className="for">
      <h5>{title}</h5>
      <Remarks remarks={remarks.slice(0, reasonsInView)} />
      {folded.length > 0 && (
        <details>
          <summary>{say("moreReasons", { count: folded.length })}</summary>
          <Remarks remarks={folded} />
        </details>
      )}
    </div>
  );
}

function Unquoted({ waiting, none }: { waiting: boolean; none: boolean }): ReactNode {
  const { say } = usePage();
  return (waiting || none) && <p className="soft">{say(waiting ? "reasonsWait" : "noReason")}</p>;
}

export function OptionViews({ option }: { option: OptionSummary }): ReactNode {
  const { say, list } = usePage();
  const { label, otherWordings, reasons, fromChat, objections, backers, objectors, ballots } =
    option;
  const { waiting } = option;
  const opposed = objections.length + objectors > 0 || waiting.against;
  const facts = [
    option.raisedIn > 0 && say("raisedIn", { count: option.raisedIn }),
    option.meanPlace && say("meanPlace", { place: Math.round(option.meanPlace * 10) / 10 }),
    backers > 0 && say("backers", { count: backers }),
    objectors > 0 && say("objectors", { count: objectors }),
    ballots > 0 && say("named", { count: ballots }),
  ];
  return (
    <div className="option">
      <div className="together">
        <h4>
          <Label text={label} />
        </h4>
        <p className="soft">{facts.filter(Boolean).join(" · ")}</p>
        {otherWordings.length > 0 && (
          <p className="soft">
            <JoinedBy {...option} />{" "}
            {say("alsoWorded", {
              wordings: list(otherWordings.map((text) => say("quoted", { text }))),
            })}
          </p>
        )}
      </div>
      <div className="sides">
        <Reasons title={say("reasons")} remarks={reasons} />
        <Reasons title={say("fromChat")} remarks={fromChat} />
        <Unquoted waiting={waiting.for} none={reasons.length + fromChat.length === 0 && !opposed} />
        {opposed && (
          <div className="against">
            <h5>{say("objections")}</h5>
            <Remarks remarks={objections} />
            <Unquoted waiting={waiting.against} none={objections.length === 0} />
          </div>
        )}
      </div>
    </div>
  );
}
