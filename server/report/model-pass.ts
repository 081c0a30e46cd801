import type { ModelProgress } from "@/core/contract/report";
import { type Ask, failuresIn, roomsAtOnce } from "@/server/analysis/coding-job";
import type { Progress } from "@/server/analysis/model-jobs";
import { readStoredDiscussions } from "@/server/analysis/stored-discussions";
import type { Fault } from "@/server/models/model";
import type { Database } from "@/server/platform/database/database";
import type { OptionPlacement } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { addToClaims, choosePassages } from "./find-claims";
import { type Findings, type Passage, quotablePosts, stampOf } from "./findings";
import type { Gathered, QuestionRecord, RoomRecord } from "./gather";
import { placements, type Wording } from "./grouping";
import { isUnplaced, joinWordings } from "./join-wordings";
import type { Shelf } from "./shelves";

const unplacedIn = ({ options }: QuestionRecord): Wording[] =>
  options.flatMap(({ wordings }) => wordings.filter(isUnplaced));

/** A room waits until its posts have been read. A late ballot can bring a new wording after that. */
function waitingIn(question: QuestionRecord): RoomRecord[] {
  const unplaced = new Set(unplacedIn(question).map(({ items }) => items[0]?.roomId));
  return question.rooms.filter(
    ({ id, ending }) => ending !== "running" && (!question.findings?.read[id] || unplaced.has(id)),
  );
}

export function modelProgress({ questions }: Gathered): ModelProgress {
  return {
    read: questions.flatMap(({ findings }) => Object.keys(findings?.read ?? {})).length,
    left: questions.flatMap(waitingIn).length,
  };
}

/** Takes a model through a study's finished discussions, a few of one question at a time. */
export class ModelPass {
  constructor(
    private readonly database: Database,
    private readonly gathered: Gathered,
    private readonly ask: Ask,
    private readonly shelf: Shelf,
  ) {}

  /** Goes on from the room `after`. One that the model cannot do is passed over, and stays waiting. */
  async step(after?: string): Promise<Progress> {
    const { questions } = this.gathered;
    const waiting = new Set(questions.flatMap(waitingIn));
    const all = questions.flatMap(({ rooms }) => rooms);
    const ahead = all
      .slice(all.findIndex(({ id }) => id === after) + 1)
      .filter((room) => waiting.has(room));
    const question = questions.find(({ rooms }) => rooms.some((room) => room === ahead[0]));
    if (!question) return { after, left: 0, failures: [] };
    const batch = ahead.slice(0, roomsAtOnce).filter((room) => question.rooms.includes(room));
    const ids = new Set(batch.map(({ id }) => id));

    const unplaced = unplacedIn(question).filter(({ items }) =>
      items.some(({ roomId }) => ids.has(roomId)),
    );
    const unread = [...ids].filter((id) => !question.findings?.read[id]);
    const failures: Fault[] = [];
    const [joining, reading] = await Promise.allSettled([
      joinWordings(question, unplaced, this.ask),
      this.read(question, unread, failures),
    ]);
    failures.push(...failuresIn([joining, reading]));
    const placed = [...(joining.status === "fulfilled" ? joining.value : [])].flatMap(
      ([wording, set]) => placements([wording], this.shelf.source, set),
    );
    const findings = reading.status === "fulfilled" ? reading.value : undefined;
    // An erasure also removes what was found earlier, so the pass starts over.
    if (!(await this.store(question, placed, findings))) return { left: all.length, failures: [] };
    return { after: batch.at(-1)?.id, left: ahead.length - batch.length, failures };
  }

  /** The model is given masked text, so that it cannot repeat a name that the dataset would hide. */
  private async read(
    { text: question, findings }: QuestionRecord,
    ids: string[],
    failures: Fault[],
  ): Promise<Findings> {
    const { scope, mask } = this.gathered;
    const read = { ...findings?.read };
    const rooms = scope.rooms.filter(({ id }) => ids.includes(id));
    const discussions = [];
    for await (const page of readStoredDiscussions(this.database, { ...scope, rooms }))
      discussions.push(...page);
    const tried = await Promise.allSettled(
      discussions.map(async ({ id, room }): Promise<Passage[]> => {
        const posts = quotablePosts(room);
        const masked = posts.map((post) => ({ ...post, text: mask(post.text) }));
        const passages = await choosePassages(question, id, masked, this.ask);
        read[id] = stampOf(posts);
        return passages;
      }),
    );
    failures.push(...failuresIn(tried));
    const passages = tried.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
    const claims = await addToClaims(question, findings?.claims ?? [], passages, this.ask);
    return { read, claims };
  }

  /** Resolves to false if an erasure has changed the epoch of one of the rooms, which voids the replies. */
  private store(
    { key, rooms }: QuestionRecord,
    placed: OptionPlacement[],
    findings?: Findings,
  ): Promise<boolean> {
    const { id: studyId, rooms: heads } = this.gathered.scope;
    const questionHash = this.shelf.prefix + key;
    const epochs = new Map(heads.map(({ id, epoch }) => [id, epoch]));
    const ids = rooms.filter(({ ending }) => ending !== "running").map(({ id }) => id);
    return this.database.db.$transaction(async (tx) => {
      // The lock makes a later erasure wait, and so find what is stored here.
      const now = await tx.$queryRaw<{ id: string; epoch: number }[]>`
        SELECT id, epoch FROM rooms WHERE id = ANY(${ids}) ORDER BY id FOR SHARE`;
      if (now.filter(({ id, epoch }) => epochs.get(id) === epoch).length < ids.length) return false;
      await tx.optionPlacement.createMany({ data: placed, skipDuplicates: true });
      if (!findings) return true;
      const data = { read: json(findings.read), claims: json(findings.claims) };
      await tx.reportFindings.upsert({
        where: { studyId_questionHash: { studyId, questionHash } },
        create: { studyId, questionHash, ...data },
        update: data,
      });
      return true;
    });
  }
}
