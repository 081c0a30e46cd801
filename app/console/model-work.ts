import { offer } from "@/app/offer";
import { load } from "@/app/perform";
import type { ModelWork } from "@/components/console/data/run-coding";
import type { ModelWorkName } from "@/core/contract/coding";

/**
 * What the button for one kind of a model's work on a study needs. Call it before reading that work's
 * results, or a run that ends in between would leave the page with old results and no reason to look again.
 */
export async function modelWork(study: string, work: ModelWorkName): Promise<ModelWork> {
  return {
    run: await load("readModelRun", { study, work }),
    start: offer("startModelRun", { study, work }),
    look: offer("readModelRun", { study, work }),
  };
}
