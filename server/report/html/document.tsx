import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { prerenderToNodeStream } from "react-dom/static";
import { reportMark } from "@/core/contract/report";
import { titleFrom } from "@/server/studies/class/quick-class";
import { compose, type QuestionSummary } from "../compose";
import type { Gathered } from "../gather";
import { CitedPosts } from "./claims";
import { PageContext, pageFor, usePage } from "./context";
import { Question } from "./question";
import { GroupStatements } from "./statements";
import { fileStyle, reportStyle } from "./style";

interface Props {
  gathered: Gathered;
  questions: QuestionSummary[];
}

/** A class that was given no name goes by its first question, which the report shows anyway. */
function nameOf({ title, scope: { study } }: Gathered): string | undefined {
  const question = study?.plan.cells[0]?.[0]?.task.question;
  return study && titleFrom(question) === study.title ? undefined : title;
}

function Heading({ gathered, questions }: Props): ReactNode {
  const { scope } = gathered;
  const name = nameOf(gathered);
  const { say } = usePage();
  const rooms = questions.flatMap((question) => question.rooms);
  const running = rooms.filter(({ ending }) => ending === "running").length;
  const figures = {
    people: new Set(rooms.flatMap(({ seats }) => seats)).size,
    groups: new Set(rooms.map(({ group }) => group)).size,
    discussions: rooms.length,
    decided: rooms.filter(({ ending }) => ending === "decided").length,
  };
  return (
    <header>
      {scope.simulated && (
        <p className="simulated">
          <strong>{say("simulated")}</strong> {say("simulatedText")}
        </p>
      )}
      {name && <p className="eyebrow">{say("eyebrow")}</p>}
      <h1 dir="auto">{name ?? say("eyebrow")}</h1>
      <p className="soft">
        {say("asOf", { at: scope.cutOff })} {running > 0 && say("unfinished", { count: running })}
      </p>
      <ul className="figures">
        {rooms.length > 0 &&
          Object.entries(figures).map(([name, count]) => (
            <li key={name}>
              <b>{count}</b> {say(`figures.${name}`, { count })}
            </li>
          ))}
      </ul>
      {questions.length > 1 && (
        <ol className="contents">
          {questions.map((question, index) => (
            <li key={question.rooms[0]?.id} dir="auto">
              <a href={`#question-${index + 1}`}>{question.text}</a>
            </li>
          ))}
        </ol>
      )}
    </header>
  );
}

function Report(props: Props): ReactNode {
  const { say, inTurns } = usePage();
  const { questions, gathered } = props;
  const usesModel = questions.some(
    ({ claims, options }) => claims || options.some(({ joinedBy }) => joinedBy.includes("model")),
  );
  return (
    <article className="report" lang={gathered.language}>
      <Heading {...props} />
      {questions.length + gathered.statements.length === 0 && <p>{say("empty")}</p>}
      {inTurns(questions, (question, index) => (
        <Question key={index} {...question} number={index + 1} of={questions.length} />
      ))}
      {inTurns(gathered.statements, (statements, index) => (
        <GroupStatements key={index} {...statements} />
      ))}
      <section className="method">
        <h2>{say("method.title")}</h2>
        <p>{say("method.counts")}</p>
        <p>{say("method.privacy")}</p>
        {(usesModel || gathered.statements.length === 0) && (
          <p>{say(usesModel ? "method.model" : "method.noModel")}</p>
        )}
      </section>
      <CitedPosts questions={questions} />
    </article>
  );
}

async function markup(gathered: Gathered, inConsole: boolean): Promise<string> {
  const questions: QuestionSummary[] = [];
  for (const question of gathered.questions) {
    questions.push(compose(question, gathered.mask));
    await setImmediate();
  }
  const page = pageFor(gathered, inConsole);
  const everyPage = gathered.scope.simulated ? page.say("simulated") : "";
  const { prelude } = await prerenderToNodeStream(
    <PageContext value={page}>
      <Report gathered={gathered} questions={questions} />
    </PageContext>,
  );
  return `<style>${reportStyle(everyPage)}</style>${await text(prelude)}`;
}

export const forConsole = (gathered: Gathered): Promise<string> => markup(gathered, true);

/** One file that needs nothing else. Its policy would stop a script or a request even if one got in. */
export async function asDocument(gathered: Gathered): Promise<string> {
  const { language, scope } = gathered;
  const { say } = pageFor(gathered, false);
  const title = nameOf(gathered) ?? say("eyebrow");
  const warning = scope.simulated ? `${say("simulated")} ` : "";
  const head = renderToStaticMarkup(<title>{warning + title}</title>);
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
${reportMark}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
${head}
<style>${fileStyle}</style>
</head>
<body><main>${await markup(gathered, false)}</main></body>
</html>
`;
}
