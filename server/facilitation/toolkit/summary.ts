import { storable } from "@/core/basics/text";
import { isReadable, postsAfter, type RoomState } from "@/core/room/state";

// A model keeps a summary, so that it does not forget the posts that no longer fit its prompt.

/** A summary, and the last event that it covers. */
export interface Summary {
  text: string;
  upTo: number;
}

/** About what a post's number, time and author add to its line of the transcript. */
const framingChars = 50;
const postsBetweenSummaries = 12;

/** The model's new summary if it gave one, and otherwise the one that it had. */
export function latestSummary(
  room: RoomState,
  given: string | null | undefined,
  earlier?: Summary,
): Summary | undefined {
  const text = storable(given?.trim().slice(0, 1_200) ?? "");
  return text ? { text, upTo: room.seq } : earlier;
}

/** Lines for a prompt. Given a budget, they ask for a summary once the transcript fills a third of it, and then now and again. */
export function summaryLines(room: RoomState, earlier?: Summary, budgetChars = Infinity): string[] {
  const posts = room.posts.filter(isReadable);
  const chars = posts.reduce((sum, { text }) => sum + text.length + framingChars, 0);
  const isDue = !earlier || postsAfter(room, earlier.upTo).length >= postsBetweenSummaries;
  const ask = `Old posts are leaving the transcript, so give summary: the whole discussion so far, in at most 80 words.`;
  return [
    ...(earlier
      ? [`Your summary up to post ${earlier.upTo}: ${JSON.stringify(earlier.text)}`]
      : []),
    ...(isDue && chars > budgetChars / 3 ? [ask] : []),
  ];
}
