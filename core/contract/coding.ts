/** How far a model has got through a study's discussions. */
export interface CodingProgress {
  /** The last discussion that was tried, from which the next step goes on. */
  after?: string;
  left: number;
  /** Why, for each discussion of this step that the model could not code. */
  failures: string[];
}
