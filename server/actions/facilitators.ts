import { z } from "zod";
import { limits } from "@/core/basics/limits";
import { fail, succeed } from "@/core/basics/outcome";
import { uploadChoices } from "@/core/contract/upload";
import { editedFacilitator } from "@/server/facilitation/edited-facilitator";
import { transcriptPreview } from "@/server/files/transcripts/preview";
import { recordingSchema } from "@/server/files/transcripts/recording";
import { wordingIn } from "@/server/platform/language";
import { action } from "./action";
import { id, nothing, text, upload, urlPart } from "./inputs";
import { onDiscussion, operator, signedIn } from "./permissions";

export const listFacilitators = action({
  input: nothing,
  permission: signedIn,
  run: async ({ library }) => succeed(await library.choices()),
  audit: "only-reads",
});

/** A copy of a preset or of a saved version, with the form that edits it. */
export const readFacilitator = action({
  input: z.object({ from: urlPart }),
  permission: signedIn,
  async run({ editor, endpoints, library, discussions }, { from }, { account }) {
    const editable = await editor.open(from);
    if (!editable) return fail(`There is no facilitator called "${from}".`, "not-found");
    return succeed({
      account: account.id,
      editable,
      models: (await endpoints.list()).map(({ id, name, model }) => ({ id, name, model })),
      others: await library.choices(),
      discussions: await discussions.past(account),
      ...wordingIn(),
    });
  },
  audit: "only-reads",
});

/** The value is the name by which a design or a discussion chooses the new version. */
export const saveFacilitator = action({
  input: editedFacilitator,
  permission: signedIn,
  run: ({ library }, draft, { account }) => library.save(account.id, draft),
  audit: ({ name }) => `Saved a version of the facilitator "${name}"`,
});

export const tailorFacilitator = action({
  input: z.object({ draft: editedFacilitator, problem: text(limits.promptChars) }),
  permission: signedIn,
  run: ({ editor }, { draft, problem }) => editor.tailor(draft, problem),
  audit: () => "Had a model propose personas",
});

export const previewTranscript = action({
  input: z.object({ file: upload, choices: uploadChoices.default({}) }),
  permission: signedIn,
  run: async (_, { file, choices }) =>
    succeed(transcriptPreview(file.fileName, file.bytes, choices)),
  audit: "only-reads",
});

/** Replays a discussion held here, an uploaded transcript or, with neither, the sample. */
export const previewFacilitator = action({
  input: z.object({
    draft: editedFacilitator,
    other: text(100),
    discussion: id.optional(),
    file: upload.optional(),
    choices: uploadChoices.default({}),
  }),
  // A replay sends the discussion's posts to a model as they were typed, which a viewer may not do.
  permission: (services, caller, input) =>
    (input.discussion === undefined ? signedIn : onDiscussion("edit"))(services, caller, input),
  run({ previews }, { draft, other, discussion, file, choices }) {
    const brought = file ? { ...file, choices } : "sample";
    return previews.compare(draft, other, discussion ? { room: discussion } : brought);
  },
  audit: () => "Previewed a facilitator",
});

/** For `milliner replay`, when the facilitator is a saved version or a researcher's program. */
export const replayRecording = action({
  input: z.object({
    facilitator: z.union([text(100), editedFacilitator]),
    recording: recordingSchema,
    latencyMs: z.number().min(0).optional(),
  }),
  permission: operator,
  run: ({ previews }, { facilitator, recording, latencyMs }) =>
    previews.report(facilitator, recording, latencyMs),
  audit: () => "Replayed a discussion",
});
