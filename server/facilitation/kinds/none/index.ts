import { z } from "zod";
import { silence } from "@/server/facilitation/toolkit/draft";
import type { Kind } from "@/server/facilitation/toolkit/facilitator";

const settings = z.strictObject({});

export const none: Kind<z.infer<typeof settings>> = {
  settings,
  model: "unused",
  cast: () => ({ agents: [] }),
  triggers: [],
  gate: [],
  draftRules: [],
  speak: () => silence("script"),
};
