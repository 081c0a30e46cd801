import { restoreBackup } from "@/server/actions/offline/restore";
import { readConfig } from "@/server/platform/config";
export async function restoreFile(
  file: string,
  { replace = false }: { replace?: boolean },
): Promise<void> {
  const erased = await restoreBackup(readConfig(), file, replace);
  const again = erased > 0 ? ` People who had withdrawn since were erased again: ${erased}.` : "";
  console.log(`Restored ${file}.${again}`);
}
