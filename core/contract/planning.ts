import type { Assumptions } from "@/core/study/analysis-schema";
import type { Cost } from "./spending";

export interface Power {
  places: number;
  /** In each condition. */
  groups: number;
  /** The chance that one contrast's 95% interval excludes zero, if the effect is the smallest of interest. */
  power: number;
}

export interface CostedPower extends Power {
  pay: number;
  /** Absent while a condition's model is not connected. */
  model?: Cost;
}

export interface SampleSizeView {
  sentence: string;
  assumed: Assumptions;
  /** The share of groups that dropouts are expected to end. */
  broken: number;
  minutes: number;
  payPerHour: number;
  currency?: string;
  planned: CostedPower;
  needed?: CostedPower;
}
