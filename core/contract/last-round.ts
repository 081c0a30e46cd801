/** A vote of everyone on the decisions that most groups reached. */
export interface LastRound {
  open: boolean;
  /** How many people have voted on any question. */
  voters: number;
  questions: LastRoundQuestion[];
}

export interface LastRoundQuestion {
  number: number;
  text: string;
  choices: LastRoundChoice[];
  /** How many other decisions were reached, and are not on the ballot. */
  leftOff: number;
}

export interface LastRoundChoice {
  id: string;
  /** Absent while its words are hidden, erased or not let through. */
  text?: string;
  /** How many discussions reached it. Voters learn this, and the votes, only once the vote has closed. */
  reached?: number;
  votes?: number;
  /** The viewer voted for it. */
  mine?: boolean;
}
