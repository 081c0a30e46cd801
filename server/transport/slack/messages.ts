import type { KnownBlock } from "@slack/types";
import { labelSeqAt } from "@/core/room/board";
import type { RoomEvent } from "@/core/room/events";
import { asShown } from "@/core/room/formatting";
import { awaited, openGoRound } from "@/core/room/go-rounds";
import { noticeText } from "@/core/room/notice-text";
import { isReadable, type Post, postsAfter } from "@/core/room/state";
import { askingFirst, buttons, words } from "./blocks";
import {
  boardBlocks,
  finishBlocks,
  motionBlocks,
  outcomeBlock,
  proposalBlocks,
  type Shown,
} from "./board";

/** One of Milliner's messages, as it should now stand in the channel. */
export interface Message {
  id: string;
  /** For a notification, which shows no blocks. */
  text: string;
  blocks: KnownBlock[];
  username?: string;
  post?: Post;
}

export const introId = "intro";

function intro({ id, room, ui }: Shown): Message {
  const { question, usesModel, contact } = room.setup;
  const blocks = [
    words(
      question,
      ui("slack.notice"),
      usesModel && ui("join.model"),
      ui("slack.optOut"),
      contact &&
        ui("room.howToAsk", {
          name: room.setup.agents.find((agent) => agent.id === contact.agent)?.name ?? "",
          word: contact.word,
        }),
    ),
    ...buttons(id, !room.closed && [ui("slack.join"), "join", { style: "primary" }], [
      ui("slack.leave"),
      "withdraw",
      askingFirst(ui("slack.leave"), ui("slack.leaveConfirm"), ui("hide.cancel")),
    ]),
  ];
  return { id: introId, text: question, blocks };
}

function textOf({ ui, names }: Shown, post: Post): string {
  if (isReadable(post)) return asShown(post);
  const name = names([post.voice?.agent ?? post.by]);
  return ui(`post.${post.text === undefined ? "erased" : post.withheld?.why}`, { name });
}

/** Who is speaking, where the sender's name does not say. Milliner never posts under a person's name. */
function headingOf({ room, ui, names, wording }: Shown, post: Post): string | undefined {
  if (post.kind === "announcement") return ui("room.researcher");
  if (!post.goRound || !isReadable(post)) return undefined;
  const { hat, option } = post.goRound;
  const about = hat !== "red" && room.options.find(({ id }) => id === option);
  const kind = about
    ? ui(`goRound.aboutOption.${hat}`, { option: wording(labelSeqAt(about, post.seq)) })
    : ui(`goRound.answers.${hat}`);
  return `${names([post.by])} · ${kind}`;
}

function postMessage(shown: Shown, post: Post): Message {
  const { id, room, ui, names } = shown;
  const text = textOf(shown, post);
  const blocks = [
    words(headingOf(shown, post), text, post.voice?.unverified && `(${ui("post.unverified")})`),
  ];
  const goRound = openGoRound(room);
  if (goRound?.id === post.seq)
    blocks.push(
      words(undefined, ui("goRound.waitingFor", { names: names(awaited(room, goRound)) })),
      ...buttons(
        id,
        [ui("goRound.send"), "answer", { style: "primary" }],
        [ui("goRound.pass"), { type: "answer-go-round", goRound: goRound.id }],
        [
          ui("goRound.skip", { count: 0, needed: 0 }),
          { type: "skip-go-round", goRound: goRound.id },
        ],
      ),
    );
  const release = { type: "release-post", post: post.seq } as const;
  if (post.withheld?.why === "held" && !room.closed)
    blocks.push(
      ...buttons(
        id,
        [ui("post.show"), { ...release, shown: true }],
        [ui("post.decline"), { ...release, shown: false }],
      ),
    );
  if (post.voice && post.at === room.proposal?.at) blocks.push(...proposalBlocks(shown));
  return {
    id: `post-${post.seq}`,
    text,
    blocks,
    post,
    username: post.voice && names([post.voice.agent]),
  };
}

/** The board scrolls out of sight, so what everyone must know or answer is also said where they are reading. */
const announced = new Set<RoomEvent["type"]>([
  "paused",
  "resumed",
  "extended",
  "go-round-closed",
  "motion-opened",
  "motion-dropped",
  "reopened",
  "controls-changed",
  "change-dropped",
]);

function noticeOf(shown: Shown, event: RoomEvent): string | undefined {
  const { room, ui, names, wording } = shown;
  if (event.type === "decided") {
    const chosen = room.options.filter(({ id }) => event.options.includes(id));
    const labels = chosen.map((option) => wording(labelSeqAt(option, event.seq)));
    return [ui("closing.decided"), ...labels].join("\n");
  }
  if (event.type === "reopened" && event.ideasOnly) return undefined;
  return announced.has(event.type) ? noticeText(shown, event, names) : undefined;
}

/** While a vote is open or a decision stands, its notice has the counts and the buttons. */
function liveBlocks(shown: Shown, { type, seq, at }: RoomEvent): KnownBlock[] | undefined {
  const { motion, decision } = shown.room;
  if (motion?.id === seq) return motionBlocks(shown);
  if (type === "decided" && decision?.at === at)
    return [outcomeBlock(shown), ...finishBlocks(shown)];
  return undefined;
}

/** Everything that Milliner should have in the channel by now, in order. What people posted is there already, and so are the posts up to `after`. */
export function messagesOf(shown: Shown, after = 0): Message[] {
  const { room, ui } = shown;
  const posts = postsAfter(room, after)
    .filter(({ kind, goRound }) => kind !== "person" || goRound)
    .map((post) => ({ seq: post.seq, message: postMessage(shown, post) }));
  const notices = room.notices.flatMap((event) => {
    const text = noticeOf(shown, event);
    if (!text) return [];
    const blocks = liveBlocks(shown, event) ?? [words(undefined, text)];
    return { seq: event.seq, message: { id: `notice-${event.seq}`, text, blocks } };
  });
  const ended = ui("closing.ended");
  return [
    intro(shown),
    { id: "board", text: ui("board.title"), blocks: boardBlocks(shown) },
    ...[...posts, ...notices].sort((a, b) => a.seq - b.seq).map(({ message }) => message),
    ...(room.closed
      ? [{ id: "closing", text: ended, blocks: [outcomeBlock(shown), words(undefined, ended)] }]
      : []),
  ];
}
