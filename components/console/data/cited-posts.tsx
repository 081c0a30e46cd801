import type { ComponentProps, ReactNode } from "react";
import { Disclosure, Section } from "@/components/ui/page";
import { isReadable, nameOf, type RoomState } from "@/core/room/state";
import { Citations, type Entry } from "./citations";

interface Props extends Pick<ComponentProps<typeof Citations>, "correct"> {
  codes: Entry[];
  room: RoomState;
}

export function CitedPosts({ codes, room, correct }: Props): ReactNode {
  const citable = room.posts
    .filter(isReadable)
    .filter(({ kind }) => kind === "person")
    .map(({ seq, by, text }) => ({ seq, name: nameOf(room, by), text }));
  return (
    <Section
      title="Your codebook"
      hint="Model-labelled, except where a researcher has corrected it. Corrections stay when the codebook is applied again."
    >
      {codes.map((entry) => {
        const { kind, name, posts } = entry;
        const fact = posts.length > 0 ? "shared" : "not shared";
        return (
          <Disclosure
            key={name}
            title={`${name} · ${kind === "fact" ? fact : `posts: ${posts.length}`}`}
          >
            <Citations entry={entry} posts={citable} correct={correct} />
          </Disclosure>
        );
      })}
    </Section>
  );
}
