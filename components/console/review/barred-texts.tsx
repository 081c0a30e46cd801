import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/form";
import { Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";
import type { BarredText } from "@/core/contract/publishing";
import type { ReviewVerdict } from "@/core/room/events";

interface Props {
  texts: BarredText[];
  settle(input: { discussion: string; target: number; verdict: ReviewVerdict }): Promise<Outcome>;
}

const reasons = {
  review: "May quote hidden or erased words",
  edited: "An earlier wording, which its author edited in Slack",
  adopted: "Its source is gone, but others supported it",
  decided: "Its source is gone, but it is the decision, so it is exported",
};

export function BarredTexts({ texts, settle }: Props): ReactNode {
  if (texts.length === 0) return null;
  return (
    <Section
      title="Held back"
      hint="Until you clear a text, the dataset leaves it out, along with what quotes it and the model's notes from there on."
    >
      <ul aria-label="Held back" className="divide-y">
        {texts.map(({ discussionId: discussion, seq: target, kind, text, why, cleared }) => (
          <li
            key={`${discussion} ${target}`}
            className="flex flex-wrap items-center gap-2 py-2 text-sm"
          >
            <a
              className="words min-w-0 flex-1 basis-64 hover:underline"
              href={`/console/discussions/${discussion}#post-${target}`}
            >
              {text}
            </a>
            <span className="tag">{why === "hidden" ? `Hidden ${kind}` : reasons[why]}</span>
            {cleared && why !== "decided" && (
              <span className="tag bg-good-tint text-good">Cleared</span>
            )}
            {why !== "decided" && (
              <ActionButton
                className="btn btn-small"
                action={settle.bind(null, {
                  discussion,
                  target,
                  verdict: cleared ? "hold" : "clear",
                })}
              >
                {cleared ? "Hold it back" : "Clear for export"}
              </ActionButton>
            )}
            <ActionButton
              className="btn btn-small btn-danger"
              confirm="Erase this text and the model's notes from there on, for good? Options raised from it go too, unless others supported them."
              action={settle.bind(null, { discussion, target, verdict: "erase" })}
            >
              Erase
            </ActionButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}
