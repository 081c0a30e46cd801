import { z } from "zod";
import { fail, succeed } from "@/core/basics/outcome";
import { action } from "./action";
import { anyFile, id, urlPart } from "./inputs";
import { anyone, onStudy, signedIn } from "./permissions";

/** The value is the address by which Markdown shows it. One that is added to a study is deleted with it. */
export const uploadPicture = action({
  input: z.object({ file: anyFile, study: id.optional() }),
  permission: (services, caller, input) =>
    (input.study === undefined ? signedIn : onStudy("edit"))(services, caller, input),
  run: ({ pictures }, { file, study }) => pictures.upload(file.bytes, study),
  audit: () => "Uploaded a picture",
});

/** A picture's id cannot be guessed, so it reaches only those who are shown the text that it is in. */
export const readPicture = action({
  input: z.object({ id: urlPart }),
  permission: anyone,
  async run({ pictures }, { id }) {
    const picture = await pictures.find(id);
    return picture ? succeed(picture) : fail("There is no such picture.", "not-found");
  },
  audit: "only-reads",
});
