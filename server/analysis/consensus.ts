import { withoutSpelling } from "@/core/basics/spelling";
import type { ConsensusState } from "@/core/contract/charts";
import type { Ballots } from "./responses";
import type { StoredDiscussion } from "./stored-discussions";

export interface Agreement {
  /** Whether every ballot says that the group decided, whatever it names. */
  allSaidDecided?: boolean;
  consensusState: ConsensusState;
  /** Whether they also name the same decision. */
  consensus?: boolean;
  /** Who compared ballots whose words differ: "model" or "researcher". */
  checkedBy?: string;
}

export function differInWords({ yes, returned, choices, fixed }: Ballots): boolean {
  return !fixed && yes === returned && new Set(choices.map(withoutSpelling)).size > 1;
}

/** Whether a discussion is left out never depends on what was voted, so it favours no outcome. */
export function agreementOf(
  { ballotWithdrawn, ballotCheck, size }: StoredDiscussion,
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
  if (ballots.fixed) return settled(new Set(ballots.choices).size === 1);
  if (!differInWords(ballots)) return settled(true);
  // A ballot that came in after the check was not part of it.
  if (ballotCheck?.ballots === ballots.returned)
    return { ...settled(ballotCheck.same), checkedBy: ballotCheck.source };
  return { allSaidDecided, consensusState: "unchecked" };
}
