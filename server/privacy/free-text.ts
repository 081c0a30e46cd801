import type { PublishedKind } from "@/core/contract/publishing";
import { eraseGroupSteps } from "./erase-group-steps";
import {
  eraseAnswers,
  eraseCalls,
  eraseFromRooms,
  eraseIdentity,
  eraseMasks,
  type Leaver,
} from "./erasure";

interface FreeText {
  /** Where it is stored, as table.column. */
  columns: string[];
  /** How it leaves when someone withdraws. A researcher's own wording stays. */
  erase?(leaver: Leaver): Promise<void>;
}

/**
 * Every field that can hold a person's words. A dataset's column of free text names its kind here,
 * which is what puts it through the masks and onto the review screen. A withdrawal goes down the
 * list in order: the earlier steps need the words and the identity that the later ones remove.
 */
export const freeText = {
  mask: { columns: ["mask_rules.text"], erase: eraseMasks },
  post: { columns: ["room_events.text"], erase: eraseFromRooms },
  option: { columns: ["room_events.text"], erase: eraseFromRooms },
  reason: { columns: ["room_events.text"], erase: eraseFromRooms },
  instruction: { columns: ["room_events.text"], erase: eraseFromRooms },
  note: {
    columns: [
      "turns.draft",
      "turns.reasoning",
      "turns.reading",
      "rooms.cursor",
      "turns.calls",
      "turns.detail",
      "compared_pairs.work",
    ],
    erase: eraseFromRooms,
  },
  idea: { columns: ["ideas.label", "report_findings.claims"], erase: eraseFromRooms },
  answer: { columns: ["responses.answers"], erase: eraseAnswers },
  figure: { columns: ["responses.answers"], erase: eraseAnswers },
  statement: { columns: ["group_results.texts"], erase: eraseGroupSteps },
  help: { columns: ["calls.text"], erase: eraseCalls },
  demographic: { columns: ["identities.demographics"], erase: eraseIdentity },
  identity: {
    columns: [
      ...["outsideId", "submissionId", "name", "seatCode", "attributes"].map(
        (column) => `identities.${column}`,
      ),
      // In a single discussion, `erase-seat.ts` takes the place of this list's steps.
      "seat_names.name",
      "seat_names.key",
    ],
    erase: eraseIdentity,
  },
  design: {
    columns: [
      "studies.title",
      "studies.design",
      "amendments.before",
      "amendments.after",
      "amendments.reason",
      "exclusions.reason",
      "rooms.question",
      "rooms.task",
      "rooms.condition",
      "treatments.body",
      "codebooks.codes",
      "comparisons.plan",
      // An uploaded transcript belongs to no participant here. It goes with its comparison.
      "compared_pairs.name",
      "compared_pairs.recording",
    ],
  },
} satisfies Record<PublishedKind | "mask" | "help" | "identity", FreeText>;

export async function eraseEverything(leaver: Leaver): Promise<void> {
  const steps = new Set(Object.values<FreeText>(freeText).map(({ erase }) => erase));
  for (const step of steps) await step?.(leaver);
}
