import { bindAction } from "@/app/bind-action";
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
    start: bindAction("startModelRun", { study, work }),
    look: bindAction("readModelRun", { study, work }),
  };
}
