import { comparable } from "@/core/basics/text";
import type { ConsensusState } from "@/core/contract/charts";
import type { Ballots } from "./responses";
import type { StoredDiscussion } from "./stored-discussions";

export interface Agreement {
  /** Whether every ballot says that the group decided, whatever it names. */
  allSaidDecided?: boolean;
  consensusState: ConsensusState;
  /** Whether they also name the same decision. */
  consensus?: boolean;
}

/** Whether a discussion is left out never depends on what was voted, so it favours no outcome. */
export function agreementOf(
  { ballotWithdrawn, size }: StoredDiscussion,
  ballots: Ballots | undefined,
): Agreement {
  if (ballotWithdrawn) return { consensusState: "withdrawal" };
  if (!ballots?.returned) return { consensusState: "no-ballot" };
  const allSaidDecided = ballots.yes === ballots.returned;
  const settled = (consensus: boolean): Agreement => ({
    allSaidDecided,
    consensus,
    consensusState: consensus ? "yes" : "no",
  });
  if (ballots.returned === 1 && size > 1) return { allSaidDecided, consensusState: "one-ballot" };
  if (!allSaidDecided) return settled(false);
  if (new Set(ballots.choices.map(comparable)).size === 1) return settled(true);
  return { allSaidDecided, consensusState: "unchecked" };
}
