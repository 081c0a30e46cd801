import type { ReactNode } from "react";
import { Disclosure, Section } from "@/components/ui/page";
import type { Code } from "@/core/contract/coding";
import { nameOf, postAt, type RoomState } from "@/core/room/state";

interface Props {
  codes: (Code & { posts: number[] })[];
  room: RoomState;
}

export function CitedPosts({ codes, room }: Props): ReactNode {
  return (
    <Section
      title="Your codebook"
      hint="Model-labelled. Each entry lists the posts that the model cited."
    >
      {codes.map(({ kind, name, posts }) => {
        const fact = posts.length > 0 ? "shared" : "not shared";
        return (
          <Disclosure
            key={name}
            title={`${name} · ${kind === "fact" ? fact : `posts: ${posts.length}`}`}
          >
            {posts
              .flatMap((seq) => postAt(room, seq) ?? [])
              .map(({ seq, by, text }) => (
                <p key={seq} className="words text-sm">
                  <a className="link" href={`#post-${seq}`}>
                    {nameOf(room, by)}
                  </a>
                  : {text}
                </p>
              ))}
          </Disclosure>
        );
      })}
    </Section>
  );
}
