import type { ReactNode } from "react";
import { byKey } from "@/core/basics/collections";
import { scoreOf } from "@/core/study/scoring";
import { questionTypeFor } from "@/core/study/task";
import type { OptionSummary, QuestionSummary } from "../compose";
import { endings } from "../room-outcome";
import { Claims } from "./claims";
import { usePage } from "./context";
import { Discussions } from "./discussions";
import { LastRoundVotes } from "./last-round";
import { JoinedBy, Label, OptionViews } from "./option";

function Tally({ rooms }: Pick<QuestionSummary, "rooms">): ReactNode {
  const { say } = usePage();
  const byEnding = byKey(rooms, ({ ending }) => ending);
  return (
    <p className="tally">
      <span>{say("discussions", { count: rooms.length })}</span>
      {endings
        .filter((ending) => byEnding.has(ending))
        .map((ending) => (
          <span key={ending} className={`tag ${ending}`}>
            {say("tally", {
              name: say(`endings.${ending}`),
              count: byEnding.get(ending)?.length ?? 0,
            })}
          </span>
        ))}
    </p>
  );
}

type Keyed = Pick<QuestionSummary, "right">;

/** Marks a group's whole answer, if it is the right one. */
function RightMark({ labels, right }: Keyed & { labels: (string | undefined)[] }): ReactNode {
  const { say } = usePage();
  const given = labels.map((label) => label ?? "");
  const scored = right && scoreOf({ type: questionTypeFor[right.answer], key: right.key }, given);
  return scored?.score === 1 && <span className="tag decided">{say("right")}</span>;
}

function AnswerKey({ right }: Keyed): ReactNode {
  const { say, list } = usePage();
  if (!right) return null;
  const key = right.answer === "ranking" ? right.key.join(" > ") : list(right.key);
  return <p className="soft">{say("key", { key })}</p>;
}

function Decision({ option, of, right }: Keyed & { option: OptionSummary; of: number }): ReactNode {
  const { say, shows } = usePage();
  const count = option.chosenIn.length;
  const byCondition = [...byKey(option.chosenIn, ({ condition = "" }) => condition)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, rooms]) => say("tally", { name, count: rooms.length }));
  return (
    <li>
      <p className="decision">
        <span>
          <Label text={option.label} /> <JoinedBy {...option} />{" "}
          {right?.answer === "one" && <RightMark labels={[option.label]} right={right} />}
        </span>
        <b>{say("share", { count, of })}</b>
      </p>
      <div className="bar">
        <div style={{ width: `${((100 * count) / of).toFixed(1)}%` }} />
      </div>
      <p className="soft">
        {[
          ...(option.objectors > 0 ? [say("objectors", { count: option.objectors })] : []),
          ...(shows.conditions ? byCondition : []),
        ].join(" · ")}
      </p>
    </li>
  );
}

function Answers({ answers, right }: Pick<QuestionSummary, "answers" | "right">): ReactNode {
  const { say, inTurns } = usePage();
  return (
    <>
      <h3>{say("answers")}</h3>
      <div className="answers">
        {inTurns(answers, ({ labels, ranked, discussions }, index) => {
          const List = ranked ? "ol" : "ul";
          return (
            <div key={index}>
              <b>{say("discussions", { count: discussions })}</b>{" "}
              <RightMark labels={labels} right={right} />
              <List>
                {inTurns(labels, (label, place) => (
                  <li key={place}>
                    <Label text={label} />
                  </li>
                ))}
              </List>
            </div>
          );
        })}
      </div>
    </>
  );
}

/** Whether there is more to say of it than its name. */
const hasViews = (option: OptionSummary): boolean =>
  option.reasons.length + option.fromChat.length + option.objections.length + option.objectors >
    0 ||
  option.waiting.for ||
  option.waiting.against ||
  option.otherWordings.length > 0 ||
  option.meanPlace !== undefined;

function OtherOptions({ options }: Pick<QuestionSummary, "options">): ReactNode {
  const { say, inTurns } = usePage();
  const bare = options.filter((option) => !hasViews(option));
  return (
    <>
      <h3>{say("others")}</h3>
      {inTurns(options.filter(hasViews), (option, index) => (
        <OptionViews key={index} option={option} />
      ))}
      {bare.length > 0 && (
        <ul className="bare">
          {inTurns(bare, ({ label, raisedIn, backers, ballots }, index) => (
            <li key={index}>
              <Label text={label} />{" "}
              <span className="soft">
                {[
                  say("raisedIn", { count: raisedIn }),
                  ...(backers > 0 ? [say("backers", { count: backers })] : []),
                  ...(ballots > 0 ? [say("named", { count: ballots })] : []),
                ].join(" · ")}
              </span>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

export function Question(props: QuestionSummary & { number: number; of: number }): ReactNode {
  const { say, inTurns } = usePage();
  const { text, rooms, options, answers, claims, lastRound, right, number, of } = props;
  const chosen = options.filter(({ chosenIn }) => chosenIn.length > 0);
  const others = options.filter(({ chosenIn }) => chosenIn.length === 0);
  const explained = chosen.filter((option) => hasViews(option) || option.backers > 0);
  const finished = rooms.filter(({ ending }) => ending !== "running").length;
  const waits = rooms.some((room) => room.waits);
  const several = chosen.flatMap(({ chosenIn }) => chosenIn);
  return (
    <section className="question" id={`question-${number}`}>
      <div className="together">
        <p className="eyebrow">{of > 1 ? say("questionOf", { number, of }) : say("question")}</p>
        <h2 dir="auto">{text}</h2>
        <Tally rooms={rooms} />
        <AnswerKey right={right} />
        {waits && <p className="soft">{say("wordsWait")}</p>}
      </div>
      <h3>{say("decisions")}</h3>
      <p className="soft lead">
        {chosen.length === 0
          ? say("noDecisions")
          : say(answers.some(({ ranked }) => ranked) ? "countsRanked" : "counts", {
              count: finished,
            })}{" "}
        {new Set(several).size < several.length && say("several")}
      </p>
      {chosen.length > 0 && (
        <ul className="decisions">
          {inTurns(chosen, (option, index) => (
            <Decision key={index} option={option} of={finished} right={right} />
          ))}
        </ul>
      )}
      {answers.length > 0 && <Answers answers={answers} right={right} />}
      <LastRoundVotes lastRound={lastRound} />
      {claims && <Claims {...claims} finished={finished} waits={waits} />}
      {explained.length > 0 && <h3>{say("views")}</h3>}
      {inTurns(explained, (option, index) => (
        <OptionViews key={index} option={option} />
      ))}
      {others.length > 0 && <OtherOptions options={others} />}
      <Discussions rooms={rooms} />
    </section>
  );
}
