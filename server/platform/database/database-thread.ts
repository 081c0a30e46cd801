// The embedded database's own thread. It answers each message of Postgres's protocol with one.
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import type { Storage } from "./embedded";
import { openPglite } from "./pglite";

const port = parentPort as MessagePort;
const { folder, durable } = workerData as Storage;
const database = await (durable ? openPglite(folder) : PGlite.create(folder));

port.on("message", async (request: Uint8Array | "close") => {
  if (request === "close") {
    await database.close();
    process.exit();
  }
  const answer = (await database.runExclusive(() => database.execProtocolRaw(request))).slice();
  port.postMessage(answer, [answer.buffer]);
});
port.postMessage(new Uint8Array());
