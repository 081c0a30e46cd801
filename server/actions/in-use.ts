import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import { type Called, runningOn } from "@/server/studies/design/study-pins";
import type { Services } from "./services";

/** Refuses to take a connection or a program from under the studies that are running on it. */
export async function unlessInUse(services: Services, used: Called, advice = ""): Promise<Outcome> {
  const titles = (await runningOn(services, used)).map((title) => `"${title}"`);
  if (titles.length === 0) return succeed();
  return fail(
    `It is in use by ${titles.join(", ")}. Close each study, and let its people finish.${advice}`,
    "conflict",
  );
}
