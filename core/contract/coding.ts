/** How far a model has got through a study's discussions. */
export interface CodingProgress {
  /** The last discussion that was tried, from which the next step goes on. */
  after?: string;
  left: number;
  /** Why, for each discussion of this step that the model could not code. */
  failures: string[];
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
