import type { ReactNode } from "react";
import { byKey } from "@/core/basics/collections";
import {
  type CheckedClaim,
  type Citation,
  citationsOf,
  type QuestionSummary,
  type Side,
} from "../compose";
import { usePage } from "./context";
import { speaker } from "./option";

const quotesInView = 2;

/** A room's own id stays out of it, since the report may be passed on. */
const anchorOf = ({ room, post }: Citation): string => `post-${room.number}-${post.seq}`;

function Evidence({ side, kind }: { side: Side; kind: "for" | "against" }): ReactNode {
  const page = usePage();
  const { say, inTurns } = page;
  const [quoted, rest] = [
    side.citations.slice(0, quotesInView),
    side.citations.slice(quotesInView),
  ];
  return (
    <div className={kind}>
      <h5>{say(`claims.${kind}`, { count: side.discussions })}</h5>
      {inTurns(quoted, (citation, index) => (
        <blockquote key={index}>
          <p dir="auto">{citation.quote}</p>
          <footer>
            <a href={`#${anchorOf(citation)}`}>
              {speaker(page, citation.room.group, citation.post.name)}
            </a>
          </footer>
        </blockquote>
      ))}
      {rest.length > 0 && (
        <p className="soft more">
          {say("claims.alsoIn")}{" "}
          {inTurns(rest, (citation, index) => (
            <a
              key={index}
              href={`#${anchorOf(citation)}`}
              aria-label={say("group", { number: citation.room.group })}
            >
              {citation.room.group}
            </a>
          ))}
        </p>
      )}
    </div>
  );
}

type ListProps = { title: string; claims: CheckedClaim[]; waits: boolean };

function ClaimList({ title, claims, waits }: ListProps): ReactNode {
  const { say, inTurns } = usePage();
  return (
    <>
      <h3>{say(`claims.${title}`)}</h3>
      {claims.length === 0 && <p className="soft">{say(waits ? "wordsWait" : "claims.none")}</p>}
      {inTurns(claims, (claim, index) => (
        <div key={index} className="option claim">
          <h4>
            <bdi>{claim.text}</bdi> <span className="tag model">{say("claims.mark")}</span>
          </h4>
          <div className="sides">
            <Evidence side={claim.for} kind="for" />
            {claim.against.discussions > 0 && <Evidence side={claim.against} kind="against" />}
          </div>
        </div>
      ))}
    </>
  );
}

type Props = NonNullable<QuestionSummary["claims"]> & { finished: number; waits: boolean };

export function Claims({ read, finished, common, disputes, waits }: Props): ReactNode {
  const { say } = usePage();
  return (
    <>
      <ClaimList title="common" claims={common} waits={waits} />
      <ClaimList title="disputes" claims={disputes} waits={waits} />
      <p className="soft">{say("claims.basis", { read, finished })}</p>
    </>
  );
}

/** Each cited post in full, so that a reader can judge a claim with nothing but the file. */
export function CitedPosts({ questions }: { questions: QuestionSummary[] }): ReactNode {
  const page = usePage();
  const { say, inTurns, inConsole } = page;
  const all = questions.flatMap(({ claims }) =>
    claims ? [...claims.common, ...claims.disputes].flatMap(citationsOf) : [],
  );
  const posts = [...byKey(all, anchorOf).values()]
    .flatMap((same) => same.slice(0, 1))
    .sort((a, b) => a.room.number - b.room.number || a.post.seq - b.post.seq);
  if (posts.length === 0) return null;
  return (
    <section className="cited">
      <h2>{say("claims.posts")}</h2>
      <div>
        {inTurns(posts, (citation, index) => {
          const { room, post } = citation;
          const name = speaker(page, room.group, post.name);
          return (
            <blockquote key={index} id={anchorOf(citation)}>
              <p dir="auto">{post.text}</p>
              <footer>
                {inConsole ? (
                  <a href={`/console/discussions/${room.id}#post-${post.seq}`}>{name}</a>
                ) : (
                  name
                )}
              </footer>
            </blockquote>
          );
        })}
      </div>
    </section>
  );
}
