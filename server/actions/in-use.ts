import { fail, type Outcome, succeed } from "@/core/basics/outcome";
import type { Studies } from "@/server/studies/studies";

/** Refuses to take a connection or an address from under the studies that are running on it. */
export async function unlessInUse(
  studies: Studies,
  used: Parameters<Studies["runningOn"]>[0],
  advice = "",
): Promise<Outcome> {
  const titles = (await studies.runningOn(used)).map((title) => `"${title}"`);
  if (titles.length === 0) return succeed();
  return fail(
    `It is in use by ${titles.join(", ")}. Close each study, and let its people finish.${advice}`,
    "conflict",
  );
}
