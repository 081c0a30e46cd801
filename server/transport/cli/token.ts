import type { InputOf } from "@/server/actions";
import { runAction } from "./run-action";

/** Only the token goes to standard output, so that a script can take it from there. */
export async function printToken(
  email: string,
  choices: Omit<InputOf<"issueToken">, "email">,
): Promise<void> {
  const { secret, isNew } = await runAction(
    "issueToken",
    { ...choices, email },
    { mayStartAfresh: true },
  );
  console.log(secret);
  if (isNew) {
    console.error(
      `${email} is now the first admin. To sign in as them, set a password with \`milliner reset-password ${email}\`.`,
    );
  }
}
