/** What a model can be set to do with a study's finished discussions, as the audit log words it. */
export const modelWorks = {
  ideas: "code the ideas",
  ballots: "compare the ballots",
  codebook: "apply the codebook",
  report: "read for the report",
} as const;
export type ModelWorkName = keyof typeof modelWorks;

/** How far a model has got through a study's discussions. */
export interface ModelRun {
  running: boolean;
  /** Not known until its first step has ended. */
  left?: number;
  /** How many discussions it could not do, and why. */
  failed: number;
  causes: string[];
  /** The fault that ended it early. */
  stoppedBy?: string;
}

/** An entry of a researcher's codebook. A private fact is its own name. */
export interface Code {
  kind: "code" | "fact";
  name: string;
  definition?: string;
}

/** A post that an entry applies to. Entries are numbered from 1. */
export interface Citation {
  code: number;
  post: number;
  byResearcher?: boolean;
}

/** A researcher's word on whether an entry applies to a post. */
export interface CorrectedCitation extends Citation {
  applies: boolean;
}

/** Ballots that all say that the group decided, in different words. */
export interface DifferingBallots {
  id: string;
  choices: string[];
  same?: boolean;
  checkedBy?: string;
}
