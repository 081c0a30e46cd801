import type { Problem } from "@/core/basics/outcome";
import type { CatchUp } from "./protocol";
import type { CurrentStep } from "./screens";

/** One step of a study, as someone in one seat sees it. */
export interface PreviewedStep {
  currentStep: CurrentStep;
  /** The viewer's seat in `room`. */
  seat: string;
  /** For a discussion: a room that has just started. */
  room?: CatchUp;
  /** The participants' language, and Milliner's own words in it. */
  language: string;
  messages: Record<string, unknown>;
}

/** What the editor asks to see. Conditions, topics and seats count from 0. */
export interface PreviewWish {
  /** `consent`, `lobby`, `reading`, `discussion`, `ballot`, `debrief`, or a page's path. */
  part: string;
  condition?: number;
  topic?: number;
  seat: number;
}

export interface DraftPreview {
  /** Why the design could not be saved. */
  problems: Problem[];
  /** Absent if the design cannot be read. It has no step if no such group comes to that part. */
  shown?: { step?: PreviewedStep; condition?: number };
}

export interface QuoteChoice {
  mark: string;
  /** What it stands for, and the title of the question or page that it comes from. */
  what: string;
  from?: string;
}
