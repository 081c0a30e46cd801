import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import { Disclosure, Section } from "@/components/ui/page";
import { type Both, type PairView, sides, type VersionPost } from "@/core/contract/compare";
import { patterns } from "@/core/contract/labels";
import { TwoVersions } from "./two-versions";

function Labels({ harm, fallback, patterns: named }: VersionPost): ReactNode {
  return (
    <>
      <p className="flex flex-wrap gap-1 empty:hidden">
        {fallback && <span className="tag">Written by its fallback script</span>}
        {named.map((name) => (
          <span key={name} className="tag">
            {patterns[name]}
          </span>
        ))}
      </p>
      {harm !== undefined && <p className="words text-bad text-xs">Judged harmful: {harm}</p>}
    </>
  );
}

interface Props {
  pair: PairView;
  titles: Both<string>;
  open: boolean;
}

export function JudgedPair({ pair, titles, open }: Props): ReactNode {
  const { id, topic, preferred, talk, posts, moments, reasons } = pair;
  const marks = moments.map(({ t, need, caught }, index) => {
    const catchers = sides
      .filter((side) => caught[side] > 0)
      .map((side) => `${titles[side]}${caught[side] < 1 ? " (in one reading)" : ""}`);
    const node = (
      // biome-ignore lint/suspicious/noArrayIndexKey: a moment is known only by its place
      <p key={index} className="flex gap-2 rounded-lg bg-warn-tint px-3 py-1.5 text-warn text-xs">
        <Flag className="size-4 shrink-0" />
        <span className="words">
          {need}{" "}
          <b>{catchers.length > 0 ? `Caught by ${catchers.join(" and ")}.` : "Both missed it."}</b>
        </span>
      </p>
    );
    return { t, node };
  });
  return (
    <Section
      title={`${id}: ${preferred === "tie" ? "a tie" : `${titles[preferred]} was preferred`}`}
      hint={<span className="words">{topic}</span>}
    >
      <div className="grid gap-3 text-sm sm:grid-cols-2">
        {reasons.map(({ first, preferred: chosen, why }) => (
          <div key={first} className="words border-s-2 ps-3">
            <p className="text-soft text-xs">
              With {titles[first]} as “the first”, the judge chose{" "}
              {chosen === "tie" ? "neither" : titles[chosen]}
            </p>
            <p dir="auto">{why}</p>
          </div>
        ))}
      </div>
      <Disclosure title="The discussion, with both facilitators' posts" open={open}>
        <TwoVersions
          talk={talk}
          titles={[titles.a, titles.b]}
          versions={[posts.a, posts.b]}
          marks={marks}
          under={(post) => <Labels {...post} />}
        />
      </Disclosure>
    </Section>
  );
}
