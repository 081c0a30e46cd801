import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, type Outcome, refuse, succeed } from "@/core/basics/outcome";
import { parse } from "@/core/basics/parse";
import { storable } from "@/core/basics/text";
import type { PastDiscussion } from "@/core/contract/timeline";
import { decisionCounts, decisionInWords } from "@/core/room/board";
import { roomChoices } from "@/core/room/choices";
import type { RoomState } from "@/core/room/state";
import { personAt } from "@/core/room/state";
import type { TurnView } from "@/core/room/turn";
import { textProblems } from "@/core/study/design-texts";
import { taskKeyFault } from "@/core/study/key-checks";
import type { Task, TaskView } from "@/core/study/task";
import { hasReading, taskOf, taskSchema, viewOfTask } from "@/core/study/task";
import { studiesOf } from "@/server/accounts/access";
import type { Account } from "@/server/accounts/accounts";
import type { Editor } from "@/server/facilitation/editor";
import type { Library } from "@/server/facilitation/library";
import { engineOf, presetOf, setupFor, type Treatment } from "@/server/facilitation/treatment";
import type { Pictures } from "@/server/files/pictures";
import { isProgram } from "@/server/models/endpoints";
import type { Db } from "@/server/platform/database/database";
import { json } from "@/server/platform/database/json";
import { languageCodes, languageOf } from "@/server/platform/language";
import { newId } from "@/server/platform/tokens";
import { createRoom } from "@/server/rooms/create";
import { readRoom } from "@/server/rooms/reader";
import type { Room, Rooms } from "@/server/rooms/rooms";
import { type Holder, type Joined, join } from "./joining";
import { inSlack, type SlackChannel } from "./slack-manifest";

export const discussionForm = roomChoices.extend({
  question: z.string().overwrite(storable).trim().min(1).max(limits.questionChars),
  facilitator: z.string().default("six-hats"),
  expected: z.int().min(1).max(limits.roomPeople).default(3),
  language: z.enum(languageCodes).default("en"),
  /** A model chooses personas that suit the question, in place of the facilitator's own. */
  tailor: z.boolean().default(false),
  /** People may give their own names. The dataset masks them. */
  ownNames: z.boolean().default(false),
  /** The rest of its task. Answer keys are for studies. */
  ...z
    .object(taskSchema.shape)
    .pick({ material: true, briefs: true, options: true, answer: true, facilitatorBrief: true })
    .shape,
  readsMaterial: z.boolean().default(false),
});

interface DiscussionSummary {
  id: string;
  question: string;
  status: string;
  createdAt: Date;
  simulated: boolean;
  /** Absent until it has ended. */
  outcome?: string;
  /** How many confirmed its decision, in words. */
  confirmed?: string;
}

function outcomeOf(room: RoomState): Pick<DiscussionSummary, "outcome" | "confirmed"> {
  if (!room.startedAt) return { outcome: "Ended before it began" };
  if (!room.setup.board) return { outcome: "Held without a board" };
  if (!room.decision) return { outcome: "No consensus" };
  const confirmed = languageOf("en").ui("board.count", decisionCounts(room));
  return { outcome: `Decided: ${decisionInWords(room)}`, confirmed };
}

interface DiscussionDetail {
  id: string;
  title: string;
  invite: string | null;
  studyId: string | null;
  inRehearsal: boolean;
  preset: string;
  facilitator: string;
  engine: ReturnType<typeof engineOf> | "address";
  model?: string;
  /** Where it was held, if that was in Slack. */
  slackChannel?: string;
}

const pageSize = 30;

/** Personas differ from one discussion to the next, so they are named. */
function titleOf(treatment: Treatment): string {
  const { title, kind } = presetOf(treatment);
  const { name, preset } = treatment;
  const own = name === preset ? title : name.replace("@", ", version ");
  if (!kind.tailor) return own;
  const english = languageOf("en");
  const { agents } = kind.cast(treatment.settings, english);
  return `${own}, with ${english.list(agents.map((agent) => agent.name))}`;
}

/** Discussions that a host opens by invitation, outside any study. */
export class Discussions {
  constructor(
    private readonly db: Db,
    private readonly rooms: Rooms,
    private readonly library: Library,
    private readonly editor: Editor,
    private readonly pictures: Pictures,
  ) {}

  /** The value is the room's id. One that is held in a Slack channel has no invite link. */
  async create(
    owner: Pick<Account, "id">,
    data: z.infer<typeof discussionForm>,
    simulated = false,
    channel?: SlackChannel,
  ): Promise<Outcome<string>> {
    const task = await this.taskFor(data);
    if (!task.ok) return task;
    const treatment = await this.treatmentFor(data);
    if (!treatment.ok) return treatment;
    const treatmentHash = await this.library.freeze(treatment.value);
    const invite = channel ? null : newId();
    const columns = { id: newId(), invite, ownerId: owner.id, treatmentHash, simulated };
    const setup = setupFor(treatment.value, {
      ...data,
      reading: hasReading(task.value) || undefined,
    });
    const plain = isDeepStrictEqual(task.value, taskOf(data.question));
    const stored = plain
      ? {}
      : { task: json({ ...task.value, readsMaterial: data.readsMaterial }) };
    await this.db.$transaction(async (tx) => {
      await createRoom(
        tx,
        { ...columns, ...stored },
        { ...(channel ? inSlack(setup) : setup), ownNames: data.ownNames || undefined },
        this.rooms.clock.now(),
      );
      if (channel)
        await tx.slackRoom.createMany({
          data: { roomId: columns.id, channelId: channel.id, channelName: channel.name },
        });
    });
    return succeed(columns.id);
  }

  private async taskFor(form: z.infer<typeof discussionForm>): Promise<Outcome<Task>> {
    const { question, material, briefs, options, answer, facilitatorBrief, expected, rule, board } =
      form;
    const parsed = parse(taskSchema, {
      question,
      material,
      briefs,
      options,
      answer,
      facilitatorBrief,
    });
    if (!parsed.ok) return parsed;
    const task = parsed.value;
    if (task.briefs.length > expected)
      return fail(
        `There are ${task.briefs.length} briefs for ${expected} people, so some would go unread.`,
      );
    if ((options.length > 0 || answer !== "one") && (!board || rule === "top-n"))
      return fail(
        "Fixed options and rankings need the board, and unanimity or a majority as the rule.",
      );
    const problems = textProblems(task);
    if (problems.length > 0) return refuse(problems);
    const problem = taskKeyFault(task) ?? (await this.pictures.problemWith(JSON.stringify(task)));
    return problem ? fail(problem) : succeed(task);
  }

  /** What someone in this seat may read of a single discussion's task. */
  async taskOf({ id, state }: Room, seat: string): Promise<TaskView | undefined> {
    if (!state.setup.reading) return undefined;
    const { task } = await this.db.room.findUniqueOrThrow({
      where: { id },
      select: { task: true },
    });
    return viewOfTask(task as Task, personAt(state, seat)?.place ?? 0);
  }

  private async treatmentFor({
    facilitator,
    question,
    tailor,
  }: z.infer<typeof discussionForm>): Promise<Outcome<Treatment>> {
    const treatment = await this.library.resolve(facilitator);
    if (!treatment.ok) return treatment;
    const { title, kind } = presetOf(treatment.value);
    if (engineOf(treatment.value) === "silent") {
      return fail(
        `${title} needs a language model. Connect one under Models, or choose Six Hats.`,
        "needs-model",
      );
    }
    if (!tailor) return treatment;
    if (!kind.tailor) return fail(`${title} has no personas to choose.`);
    const draft = { ...treatment.value, endpointId: treatment.value.model?.endpoint };
    const personas = await this.editor.tailor(draft, question);
    if (personas.ok) return this.library.complete(draft, personas.value);
    return fail(
      `No personas could be chosen, so the discussion was not created. ${personas.error} Try again, or go on with the usual personas.`,
      personas.code,
    );
  }

  async list(owner: Account, page: number): Promise<{ rows: DiscussionSummary[]; more: boolean }> {
    const rows = await this.db.room.findMany({
      where: { ownerId: owner.id },
      select: { id: true, question: true, status: true, createdAt: true, simulated: true },
      orderBy: { createdAt: "desc" },
      skip: page * pageSize,
      take: pageSize + 1,
    });
    const shown: DiscussionSummary[] = [];
    for (const row of rows.slice(0, pageSize)) {
      const room = row.status === "closed" ? await readRoom(this.rooms, row.id) : undefined;
      shown.push({ ...row, ...(room && outcomeOf(room)) });
    }
    return { rows: shown, more: rows.length > pageSize };
  }

  /** Recent discussions that have ended, the account's own and those of the studies that it may edit. */
  async past({ id }: Account): Promise<PastDiscussion[]> {
    const study = studiesOf(id, "edit");
    const rooms = await this.db.room.findMany({
      where: { status: "closed", OR: [{ ownerId: id }, { study }] },
      include: { study: { select: { title: true } }, group: { select: { number: true } } },
      orderBy: { createdAt: "desc" },
      take: 200,
    });
    return rooms.map(({ id, question, createdAt, study, group, round, condition, simulated }) => ({
      id,
      question,
      at: createdAt.getTime(),
      study: study?.title,
      group: group ? `Group ${group.number}, round ${round}: ${condition}` : undefined,
      simulated,
    }));
  }

  async detail(id: string): Promise<DiscussionDetail> {
    const room = await this.db.room.findUniqueOrThrow({
      where: { id },
      include: { group: true, slack: true },
    });
    const { invite, studyId, treatmentHash, group, slack } = room;
    const title = group
      ? `Group ${group.number}, round ${room.round}: ${room.condition}`
      : "Discussion";
    const treatment = await this.library.frozen(treatmentHash);
    const { preset, model } = treatment;
    return {
      id,
      title,
      invite,
      studyId,
      inRehearsal: room.simulated && studyId !== null,
      preset,
      facilitator: titleOf(treatment),
      engine: isProgram(model) ? "address" : engineOf(treatment),
      model: model?.name,
      slackChannel: slack?.channelName ? `#${slack.channelName}` : slack?.channelId,
    };
  }

  async turns(roomId: string, after: number): Promise<TurnView[]> {
    const where = { roomId, number: { gt: after } };
    const rows = await this.db.turn.findMany({ where, orderBy: { number: "asc" }, take: 500 });
    return rows as unknown as TurnView[];
  }

  async byInvite(code: string): Promise<Room | undefined> {
    const invite = storable(code).toLowerCase();
    const found = await this.db.room.findUnique({ where: { invite }, select: { id: true } });
    return found ? this.rooms.open(found.id) : undefined;
  }

  /** The old link stops working. People who have a seat keep it. */
  async renewInvite(id: string): Promise<Outcome> {
    const where = { id, invite: { not: null } };
    const { count } = await this.db.room.updateMany({ where, data: { invite: newId() } });
    return count > 0 ? succeed() : fail("This discussion has no invite link.", "conflict");
  }

  join(room: Room, holder: Holder): Promise<Joined> {
    return join(this.db, this.rooms, room, holder);
  }

  async remove(id: string): Promise<Outcome> {
    const count = await this.db.$transaction(async (tx) => {
      const room = await tx.room.findUnique({ where: { id }, select: { task: true } });
      const deleted = await tx.room.deleteMany({ where: { id, studyId: null } });
      await this.pictures.release(tx, room?.task);
      return deleted.count;
    });
    await this.rooms.refresh(id);
    return count > 0
      ? succeed()
      : fail("A study's discussions go only with the study.", "conflict");
  }
}
