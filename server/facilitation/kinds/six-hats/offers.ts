import { limits } from "@/core/basics/limits";
import { optionLabelled } from "@/core/room/board";
import type { Facilitate } from "@/core/room/commands";
import type { Post } from "@/core/room/state";
import { type Draft, silence } from "@/server/facilitation/toolkit/draft";
import type { Situation } from "@/server/facilitation/toolkit/facilitator";
import { proposalIn } from "@/server/facilitation/toolkit/proposals";
import { latestPeoplePosts } from "@/server/facilitation/toolkit/reading";
import type { Trigger } from "@/server/facilitation/toolkit/trigger";
import { isRunning } from "@/server/facilitation/triggers/triggers";

// Rules cannot tell what is an option. They only point a likely phrase out to its author.

type Offers = NonNullable<Facilitate["offers"]>;

/** A room is planned again after every post, and each post need be read only once. */
const proposals = new WeakMap<Post, ReturnType<typeof proposalIn>>();

function offersFor({ room, cursor, language }: Situation): Offers {
  const fresh = latestPeoplePosts(room, 5).filter(({ seq }) => seq > (cursor.offer?.seq ?? 0));
  return fresh.flatMap((each): Offers => {
    const { seq: post, text = "", withheld } = each;
    if (!proposals.has(each)) proposals.set(each, proposalIn(language, text));
    const words = proposals.get(each);
    if (!words || withheld || words[1] - words[0] > limits.optionChars) return [];
    const backs = optionLabelled(room, text.slice(...words))?.label;
    return [backs ? { post, backs } : { post, words }];
  });
}

export function offerTrigger(situation: Situation): Trigger | undefined {
  const { room, now } = situation;
  const wanted =
    room.setup.board && !room.setup.usesModel && !room.decision && isRunning(situation);
  return wanted && offersFor(situation).length > 0
    ? { kind: "post", lane: "offer", at: now }
    : undefined;
}

export function offerTurn(situation: Situation): Draft {
  return { ...silence("rules"), board: { offers: offersFor(situation) } };
}
