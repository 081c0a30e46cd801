import { isReadable, type Post, type RoomState } from "@/core/room/state";
import { publishedText } from "@/core/room/words";
import type { Db } from "@/server/platform/database/database";
import { sha256 } from "@/server/platform/tokens";

/** Words that a model copied out of a post. */
export interface Passage {
  roomId: string;
  post: number;
  quote: string;
}

/** A view, in a model's words, with the passages that it took to be for it or against it. */
export interface Claim {
  text: string;
  evidence: (Passage & { against: boolean })[];
}

/** What a model has made of one question's discussions so far. */
export interface Findings {
  /** The stamp of each room that it has read. */
  read: Record<string, string>;
  claims: Claim[];
}

/** Only people's posts are read, so that nothing hints at the condition. */
export function quotablePosts(room: RoomState): (Post & { text: string })[] {
  return room.posts
    .filter(isReadable)
    .filter(({ kind, seq }) => kind === "person" && publishedText(room, seq) !== undefined);
}

/** A fingerprint of the readable posts. It changes when one is hidden, held for review or erased. */
export const stampOf = (posts: Post[]): string => sha256(posts.map(({ seq }) => seq).join());

/** Any claim may repeat anything that the model had read, so they all go if one post does. */
export function stillStand({ read }: Findings, rooms: { id: string; stamp: string }[]): boolean {
  const stamps = new Map(rooms.map(({ id, stamp }) => [id, stamp]));
  return Object.entries(read).every(([id, stamp]) => stamps.get(id) === stamp);
}

/** By the hash of the question. */
export async function readFindings(db: Db, studyId: string): Promise<Map<string, Findings>> {
  const rows = await db.reportFindings.findMany({ where: { studyId } });
  return new Map(rows.map((row) => [row.questionHash, row as unknown as Findings]));
}

const spaced = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Letter for letter, apart from where lines break. */
export function isQuoted(quote: string, post: string): boolean {
  return /[\p{L}\p{N}]/u.test(quote) && spaced(post).includes(spaced(quote));
}

const quotations =
  /"([^"]+)"|“([^”]+)”|「([^」]+)」|『([^』]+)』|(?<!\p{L})['‘](.+?)['’](?!\p{L})/gu;
const figuresIn = (text: string): string[] =>
  text.normalize("NFKC").match(/\d+(?:[.,]\d+)*/g) ?? [];

/** A claim's own sentence may hold no quotation and no figure that its sources lack. */
export function inventsNothing(text: string, sources: string[]): boolean {
  const figures = new Set(sources.flatMap(figuresIn));
  const quoted = [...text.matchAll(quotations)].map(([, ...inner]) =>
    inner.join("").replace(/[.,。]$/, ""),
  );
  return (
    figuresIn(text).every((figure) => figures.has(figure)) &&
    quoted.every((quote) => sources.some((source) => isQuoted(quote, source)))
  );
}
