import { runTask } from "./run-action";

export async function resetPassword(email: string): Promise<void> {
  console.log(
    `Choose a new password with this one-time link:\n  ${await runTask("resetPassword", { email })}`,
  );
}
