import { scratchFolder } from "../tests/support/image";
import { startServer } from "../tests/support/server";
import { type Run, seconds } from "./run";
import { command, get } from "./site";

export async function starting(run: Run): Promise<void> {
  const settings = { MILLINER_DATA: scratchFolder() };
  for (const name of ["First start", "Later start"]) {
    let stop = async (): Promise<unknown> => undefined;
    const took = await seconds(async () => {
      const server = await startServer(settings);
      stop = () => server.kill("SIGTERM");
      await get(`${server.url}/signin`);
    });
    await stop();
    run.report(`${name}, to the first page`, took, "s");
  }
  const names = [...(await command({}, "--help")).matchAll(/^ {2}(?!help)([a-z-]+) [ [<]/gm)];
  const took: number[] = [];
  for (const [, name = ""] of names) took.push(await seconds(() => command({}, name, "--help")));
  run.report("The slowest --help", 1000 * Math.max(...took), "ms");
}
