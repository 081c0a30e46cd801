import { median } from "simple-statistics";
import { startServer } from "../tests/support/server";
import { type Run, seconds, times } from "./run";
import { command, host, rehearsed, withServices } from "./site";

const calls = {
  "a study": "",
  "a page of discussions": "/discussions",
  "the monitor": "/monitor",
  results: "/results",
  "the list of tables": "/tables",
  "posts as JSON": "/tables/posts",
  "posts as CSV": "/tables/posts?format=csv",
  participants: "/tables/participants",
  "survey answers": "/tables/survey_responses",
  "the dataset": "/dataset",
};

/** Times the API's reads on a small study and a large one, in one database. */
export async function api(run: Run): Promise<void> {
  const settings = await run.database("Postgres");
  const studies = new Map<number, string>();
  for (const people of [12, run.quick ? 60 : 600])
    studies.set(people, await rehearsed(settings, people));
  await withServices(settings, ({ database }) => database.pool.query("ANALYZE"));
  const token = (await command(settings, "token", host.email)).trim();
  const { url } = await startServer(settings);

  for (const [name, path] of Object.entries(calls)) {
    for (const [people, study] of studies) {
      const call = async (): Promise<void> => {
        const response = await fetch(`${url}/api/v1/studies/${study}${path}`, {
          headers: { authorization: `Bearer ${token}` },
        });
        if (!response.ok) throw new Error(`${path} answered ${response.status}`);
        await response.arrayBuffer();
      };
      const took = median(await times(5, () => seconds(call)));
      run.report(`API, ${name}, ${people} people`, took * 1000, "ms");
    }
  }
}
