// Test files share a process and its modules, so whatever one file opened is closed before the next.
import { afterAll, vi } from "vitest";
import { closeServices } from "./databases";
import { removeFolders } from "./image";
import { closeModelServers } from "./model-server";
import { stopServers } from "./server";

afterAll(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  await stopServers();
  await closeServices();
  closeModelServers();
  removeFolders();
});
