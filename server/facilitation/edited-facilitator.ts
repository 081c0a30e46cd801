import { z } from "zod";
import { storable } from "@/core/basics/text";
import { presets } from "./kinds/presets";

/** A facilitator as the editor holds it, and as it is saved to a file. */
export const editedFacilitator = z.object({
  name: z.string().overwrite(storable).trim().max(80),
  preset: z.enum([...presets.keys()]),
  settings: z.unknown(),
  /** The default endpoint if absent. */
  endpointId: z.string().max(40).optional(),
});

export type EditedFacilitator = z.infer<typeof editedFacilitator>;
