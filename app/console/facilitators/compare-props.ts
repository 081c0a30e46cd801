import { bindAction } from "@/app/bind-action";
import { load } from "@/app/perform";
import type { CompareProps } from "@/components/compare/compare-form";

/** All that the form for a new comparison needs, on its own page and in the editor. */
export async function compareProps(): Promise<CompareProps> {
  return {
    ...(await load("readComparisonForm", {})),
    previewFile: bindAction("previewTranscript"),
    estimate: bindAction("estimateComparison"),
    start: bindAction("startComparison"),
  };
}
