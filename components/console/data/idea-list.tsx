import type { ReactNode } from "react";
import { Check } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { Disclosure, Section } from "@/components/ui/page";
import type { Outcome } from "@/core/basics/outcome";
import { shortenedTo } from "@/core/basics/text";
import { nameOf, type RoomState, speakerOf } from "@/core/room/state";

interface Idea {
  id: string;
  label: string;
  postSeq: number;
  top: boolean;
  source: string;
}

interface Props {
  ideas: Idea[];
  room: RoomState;
  /** Absent for someone who may only look. */
  correct?(values: Values): Promise<Outcome>;
}

export function IdeaList({ ideas, room, correct }: Props): ReactNode {
  const posts = room.posts.filter(({ kind }) => kind !== "announcement");
  const form = (idea?: Idea): ReactNode =>
    correct && (
      <Form
        secondary
        clears={!idea}
        action={correct}
        submit={idea ? "Save" : "Add"}
        className="flex flex-wrap items-center gap-2"
      >
        {idea && <input type="hidden" name="id" value={idea.id} />}
        <input
          name="label"
          defaultValue={idea?.label}
          required={!idea}
          aria-label="Idea"
          placeholder={idea ? "Empty removes it" : "Idea"}
          className="input flex-1 basis-48"
        />
        <select
          name="postSeq"
          defaultValue={idea?.postSeq ?? ""}
          required
          aria-label="The post that raised it"
          className="input flex-1 basis-48"
        >
          <option value="" disabled>
            Choose the post that raised it
          </option>
          {posts.map((post) => (
            <option key={post.seq} value={post.seq}>
              {nameOf(room, speakerOf(post))}: {shortenedTo(post.text ?? "(erased)", 70)}
            </option>
          ))}
        </select>
        <Check name="top" label="Top idea" defaultChecked={idea?.top} />
      </Form>
    );
  return (
    <Section title="Ideas" hint="Coded from the study's results page. You can correct them here.">
      {ideas.map((idea) => (
        <Disclosure
          key={idea.id}
          title={`${idea.label || "(erased)"}${idea.top ? " · top idea" : ""} · labelled by ${idea.source === "model" ? "the model" : "a researcher"}`}
        >
          <a className="link text-sm" href={`#post-${idea.postSeq}`}>
            See the post
          </a>
          {form(idea)}
        </Disclosure>
      ))}
      <div key={ideas.length}>{form()}</div>
    </Section>
  );
}
