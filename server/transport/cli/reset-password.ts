import { runAction } from "./run-action";

export async function resetPassword(email: string): Promise<void> {
  console.log(
    `Choose a new password with this one-time link:\n  ${await runAction("resetPassword", { email })}`,
  );
}
