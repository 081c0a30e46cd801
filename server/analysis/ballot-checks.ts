import { z } from "zod";
import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { firstChars } from "@/core/basics/text";
import type { Database } from "@/server/platform/database/database";
import { type CodingJob, charsInACall, dataNotInstructions } from "./coding-job";
import { agreementOf, differInWords } from "./consensus";
import { readBallots } from "./responses";
import { readStoredDiscussion } from "./stored-discussions";

const system = `Each member of a group has written down, apart from the others, what the group decided. Say whether \
all of them name the same decision. Other wording, spelling or detail makes no difference. Another option, or an \
answer that names nothing, does. ${dataNotInstructions} Reply with JSON: "same".`;

const reply = z.object({ same: z.boolean() });

const recording = (roomId: string, check: { same: boolean; ballots: number; source: string }) => ({
  where: { roomId },
  create: { roomId, ...check },
  update: check,
});

/** Whether ballots in different words name one decision. It never overrules a researcher. */
export const ballotChecking: CodingJob = {
  // A late ballot can reopen a check, so every discussion is looked at.
  waiting: {},
  async decide(discussion, ballots, ask, again) {
    const { consensusState, checkedBy } = agreementOf(discussion, ballots);
    if (!ballots || (consensusState !== "unchecked" && !(again && checkedBy === "model"))) return;
    const { id: roomId, room } = discussion;
    const each = Math.floor(charsInACall / ballots.returned);
    const answers = ballots.choices.map((choice) => firstChars(choice, each));
    const { same } = await ask(system, { question: room.setup.question, answers }, reply);
    const check = { same, ballots: ballots.returned, source: "model" };
    return async (tx) => {
      const meanwhile = await tx.ballotCheck.findUnique({ where: { roomId } });
      if (meanwhile?.source === "model" || meanwhile?.ballots !== check.ballots)
        await tx.ballotCheck.upsert(recording(roomId, check));
    };
  },
};

/** A researcher's word on the ballots that they were shown, of which there were `seen`. */
export async function judgeBallots(
  database: Database,
  roomId: string,
  { same, seen }: { same: boolean; seen: number },
): Promise<Outcome> {
  const read = await readStoredDiscussion(database, roomId);
  const ballots = read && (await readBallots(database.db, read.scope)).get(roomId);
  if (
    !read ||
    read.discussion.ballotWithdrawn ||
    ballots?.returned !== seen ||
    !differInWords(ballots)
  )
    return fail("These ballots have changed. Reload the page to see them as they are now.");
  await database.db.ballotCheck.upsert(
    recording(roomId, { same, ballots: seen, source: "researcher" }),
  );
  return succeed();
}
