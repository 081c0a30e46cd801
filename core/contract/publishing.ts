/** The kinds of free text that a dataset publishes, as the review screen names them. */
export const publishedKinds = {
  post: "Posts",
  option: "Options",
  reason: "Reasons",
  instruction: "Instructions to the AI",
  answer: "Answers and ballots",
  figure: "Answers to number questions",
  statement: "Texts from group steps",
  idea: "Ideas",
  note: "The model's notes",
  design: "Your wording",
  demographic: "Demographics",
} as const;
export type PublishedKind = keyof typeof publishedKinds;

/** What can be masked. Each kind is also the word that stands in brackets in place of the masked text. */
export const maskKinds = {
  email: "E-mail address",
  phone: "Phone number",
  link: "Link",
  address: "Street address",
  id: "Id",
  name: "Name",
  masked: "Added by you",
} as const;
export type MaskKind = keyof typeof maskKinds;

/** A stretch of a text that could identify someone. */
export interface Span {
  from: number;
  to: number;
  kind: MaskKind;
  /**
   * Only a "masked" span is replaced. A researcher chose to leave a "kept" one, and should look at
   * a "doubtful" one.
   */
  state: "masked" | "kept" | "doubtful";
  /** For a word that may or may not be a name, the hash under which a host settles that. */
  context?: string;
}

/** A word that may or may not be someone's name, in its context. */
export interface NameDoubt {
  context: string;
  before: string;
  word: string;
  after: string;
  /** The host's verdict. Until there is one, the word is masked. */
  isName?: boolean;
}

export interface ReviewedText {
  kind: PublishedKind;
  text: string;
  spans: Span[];
  discussionId?: string;
}

export interface MaskEntry {
  text: string;
  kind: MaskKind;
  kept: boolean;
  /** How many texts it is found in. */
  found: number;
}

/** A post, an option or a reason that was hidden or edited, or may quote something that is hidden or erased. */
export interface BarredText {
  discussionId: string;
  seq: number;
  kind: "post" | "option" | "reason" | "instruction";
  text: string;
  /** An adopted label that is the group's decision is listed so that it can be erased, and is exported meanwhile. */
  why: "hidden" | "review" | "edited" | "adopted" | "decided";
  cleared: boolean;
}

export interface Publication {
  /** An SPDX identifier. */
  license?: string;
  authors?: string[];
  citation?: string;
}
