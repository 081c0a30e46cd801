import { z } from "zod";
import { succeed } from "@/core/basics/outcome";
import { readClassCode } from "@/core/study/class-code";
import { studyLink } from "@/core/study/link";
import { throttled } from "@/server/accounts/throttle";
import { preferredLanguage, wordingIn } from "@/server/platform/language";
import { action } from "./action";
import { urlPart } from "./inputs";
import { anyone } from "./permissions";

// The short way into a class, for those who cannot scan its QR code.

/** No class is known yet, so the page speaks the browser's language. */
export const readCodePage = action({
  input: z.object({ acceptLanguage: urlPart }),
  permission: anyone,
  run: async (_, { acceptLanguage }) => succeed(wordingIn(preferredLanguage(acceptLanguage))),
  audit: "only-reads",
});

/** The value has the path of the class's link, or why there is none. What cannot be a code is no guess. */
export const findClass = action({
  input: z.object({ code: urlPart }),
  permission: anyone,
  async run({ classCodes }, input, { ip = "" }) {
    const code = readClassCode(input.code);
    const found = code ? await classCodes.find(code, ip) : undefined;
    const why = !code ? "not-a-code" : found === throttled ? "throttled" : "unknown";
    return succeed<{ path?: string; why?: string }>(
      typeof found === "object"
        ? { path: studyLink("", found.code, found.design.recruit.source) }
        : { why },
    );
  },
  audit: "not-research",
});
