import { z } from "zod";
import { storable } from "@/core/basics/text";
import { presets } from "./kinds/presets";

/** A facilitator as the editor holds it, and as it is saved to a file. */
export const draftSchema = z.object({
  name: z.string().overwrite(storable).trim().max(80),
  preset: z.enum([...presets.keys()]),
  settings: z.unknown(),
  /** The default endpoint if absent. */
  endpointId: z.string().max(40).optional(),
});

export type FacilitatorDraft = z.infer<typeof draftSchema>;
