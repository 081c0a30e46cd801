import { offer } from "@/app/offer";
import { load } from "@/app/perform";
import type { CompareProps } from "@/components/compare/compare-form";

/** All that the form for a new comparison needs, on its own page and in the editor. */
export async function compareProps(): Promise<CompareProps> {
  return {
    ...(await load("readComparisonForm", {})),
    previewFile: offer("previewTranscript"),
    estimate: offer("estimateComparison"),
    start: offer("startComparison"),
  };
}
