/** A vote of everyone on the decisions that most groups reached. */
export interface LastRound {
  open: boolean;
  questions: LastRoundQuestion[];
}

export interface LastRoundQuestion {
  number: number;
  text: string;
  choices: LastRoundChoice[];
}

export interface LastRoundChoice {
  id: string;
  /** Absent once its words have been hidden or erased. */
  text?: string;
  /** How many discussions reached it. Voters learn this, and the votes, only once the vote has closed. */
  reached?: number;
  votes?: number;
  /** The viewer voted for it. */
  mine?: boolean;
}
