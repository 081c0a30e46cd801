import type { SubmissionStep } from "@/core/study/prolific";
export interface BatchRow {
  number: number;
  /** "sent" means that Prolific was asked to pay it, and its answer never came. */
  status: "open" | "sent" | "paid" | "void";
  people: number;
  cents: number;
  createdAt: number;
  /** When someone was last taken out of the batch. */
  changedAt?: number;
  /** Prolific's total with fees and tax, once it has been asked for. */
  quoteCents?: number;
}

/** Someone who withdrew, and whose outside id is kept only so that they can be paid. */
export interface OwedAfterWithdrawing {
  participant: string;
  payee: string;
  /** The ending with which they had earned the study's reward, if they had. */
  earned?: string;
  /** The part of their bonus that is in no batch yet. */
  bonusCents: number;
  /** The unpaid batches that hold the rest of their bonus. */
  batches: number[];
}

export interface LedgerSummary {
  /** What a new batch could hold. */
  due: { people: number; cents: number };
  dueLines: { payee: string; cents: number; parts: Record<string, number> }[];
  /** Owed to people who are still in the study. */
  accruingCents: number;
  batches: BatchRow[];
  withdrawn: OwedAfterWithdrawing[];
}

/** A submission at Prolific beside what happened here. */
export interface SubmissionRow {
  id: string;
  outsideId: string;
  status: string;
  /** Absent if nobody with that id came here. */
  ending?: string;
  /** They withdrew after that ending, whose reward is still theirs. */
  thenWithdrew?: boolean;
  returnRequested: boolean;
  next: SubmissionStep;
}
