import type { LastRoundChoice } from "@/core/contract/last-round";
import { readLastRound } from "@/server/analysis/last-round";
import type { Database } from "@/server/platform/database/database";
import { table } from "./table";

type Row = LastRoundChoice & { question: string; roomId: string; voter?: string };

export const lastRoundVotes = table(
  "last_round",
  "One row a vote on the groups' leading decisions, or a choice that nobody voted for.",
  [],
  (rows: Row[]) => rows,
  [
    ["participant_id", "string", "Who voted", (it) => it.voter],
    ["question", "design", "The question", (it) => it.question],
    ["choice", "option", "The decision. Empty if its words were hidden or erased", (it) => it.text],
    ["discussion_id", "string", "The discussion in whose words it was put", (it) => it.roomId],
    ["reached", "integer", "How many discussions had decided on it", (it) => it.reached],
  ],
);

export async function readLastRoundVotes(database: Database, studyId: string): Promise<Row[]> {
  const round = await readLastRound(database, studyId);
  const votes = round
    ? await database.db.lastRoundVote.findMany({
        where: { choice: { studyId } },
        orderBy: { participantId: "asc" },
      })
    : [];
  return (round?.questions ?? []).flatMap(({ text: question, choices }) =>
    choices.flatMap((choice) => {
      const own = votes.filter(({ choiceId }) => choiceId === choice.id);
      const voters = own.length > 0 ? own.map(({ participantId }) => participantId) : [undefined];
      return voters.map((voter) => ({ ...choice, question, voter }));
    }),
  );
}
