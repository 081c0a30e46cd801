import { restoreBackup } from "@/server/actions/offline/restore";
import { readConfig } from "@/server/platform/config";

export async function restoreFile(
  file: string,
  { replace = false }: { replace?: boolean },
): Promise<void> {
  const { erased, failed, closed } = await restoreBackup(readConfig(), file, replace);
  const again =
    erased > 0 ? ` People who had withdrawn, and whom it still held, were erased: ${erased}.` : "";
  console.log(`Restored ${file}.${again}`);
  if (failed > 0)
    console.log(`Erasures that failed, and that the server will try again: ${failed}.`);
  if (closed.length === 0) return;
  console.log(`No up-to-date list of withdrawals was found at ${file}.withdrawals, so people who withdrew after the backup may be back.
These studies' datasets and participants' links stay closed until their owners confirm, under Export, who has withdrawn since:
${closed.map((title) => `- ${title}`).join("\n")}`);
}
