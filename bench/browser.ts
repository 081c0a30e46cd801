import { readFileSync } from "node:fs";
import { type Browser, chromium, type Page } from "@playwright/test";
import { median, sum } from "simple-statistics";
import { findBrowser } from "../tests/support/browser";
import { query } from "../tests/support/postgres";
import { startServer } from "../tests/support/server";
import { type Run, seconds, times } from "./run";
import { type Invited, makeRooms, modelMs, startModel } from "./site";

const ready = (page: Page): Promise<void> => page.locator("[data-link=online]").waitFor();

async function enter(browser: Browser, url: string, { invite }: Invited): Promise<Page> {
  const page = await browser.newPage();
  // tsx names the functions that are sent to the page with a helper of its own.
  await page.addInitScript("globalThis.__name = (it) => it");
  await page.goto(`${url}/join/${invite}`);
  await page.getByRole("button").click();
  await ready(page);
  return page;
}

/** Milliseconds from pressing Enter to the frame that shows a new post of this kind. */
async function send(page: Page, text: string, kind: string): Promise<number> {
  await page.getByLabel("Your message").fill(text);
  const watch = await page.evaluateHandle((selector) => {
    const last = (): string | undefined => [...document.querySelectorAll(selector)].at(-1)?.id;
    const before = last();
    const shown = new Promise<number>((resolve) => {
      const look = (pressedAt: number): void => {
        requestAnimationFrame(() =>
          last() === before ? look(pressedAt) : resolve(performance.now() - pressedAt),
        );
      };
      addEventListener("keydown", ({ timeStamp }) => look(timeStamp), {
        once: true,
        capture: true,
      });
    });
    return { shown };
  }, `article[data-kind=${kind}]`);
  await page.keyboard.press("Enter");
  return watch.evaluate(({ shown }) => shown);
}

async function scripts(run: Run, page: Page): Promise<void> {
  const loaded = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .map(({ name, encodedBodySize }) => ({ name, bytes: encodedBodySize })),
  );
  // These are what Next loads for a page with nothing on it.
  const always: string[] = JSON.parse(
    readFileSync(".next/build-manifest.json", "utf8"),
  ).rootMainFiles;
  const all = sum(loaded.map(({ bytes }) => bytes));
  const empty = sum(
    loaded
      .filter(({ name }) => always.some((file) => name.endsWith(file)))
      .map(({ bytes }) => bytes),
  );
  run.report("Script that the room page loads, compressed", all / 1024, "KB");
  run.report("Script that the room page loads against an empty Next page", all / empty, "×", {
    most: 1.6,
  });
}

/** The main thread's time for each kind of work, on a CPU slowed four times. */
async function handling(page: Page, repeats: number): Promise<Record<string, number>> {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await tools.send("Performance.enable");
  const busyMs = async (): Promise<number> =>
    1000 *
    ((await tools.send("Performance.getMetrics")).metrics.find(
      ({ name }) => name === "TaskDuration",
    )?.value ?? 0);
  const cost = async (work: () => Promise<unknown>): Promise<number> =>
    median(
      await times(repeats, async () => {
        const before = await busyMs();
        await work();
        return (await busyMs()) - before;
      }),
    );
  const loading = 1000 * (await seconds(() => page.reload().then(() => ready(page))));
  const posting = median(await times(repeats, () => send(page, "One more post", "person")));
  const typing = await cost(() => page.keyboard.type("ten keys, ", { delay: 20 }));
  const scrolling = await cost(() =>
    page.getByRole("region", { name: "Posts" }).evaluate(async (list) => {
      for (let frame = 0; frame < 30; frame++) {
        list.scrollTop += frame < 15 ? -120 : 120;
        await new Promise(requestAnimationFrame);
      }
    }),
  );
  await page.close();
  return { Loading: loading, Typing: typing, Posting: posting, Scrolling: scrolling };
}

export async function browser(run: Run): Promise<void> {
  const model = await startModel();
  const settings = { ...(await run.database("Postgres")), ...model.settings };
  const [asked] = await makeRooms(settings, 1, { expected: 1, facilitator: "six-hats" });
  const filled = await makeRooms(settings, 2, { expected: 1 });
  const { url } = await startServer(settings);
  const chrome = await chromium.launch({ executablePath: findBrowser() });
  const repeats = run.quick ? 3 : 7;

  const page = await enter(chrome, url, asked as Invited);
  await page.locator("article[data-kind=facilitator]").waitFor();
  await scripts(run, page);
  const waits = await times(repeats, () => send(page, "Facilitator, what next?", "facilitator"));
  run.report(
    "From a question to its answer on screen, against the model's time",
    median(waits) / modelMs,
    "×",
    { most: 1.1 },
  );
  await page.close();
  model.close();

  const costs: Record<string, number>[] = [];
  for (const [index, posts] of [50, 5_000].entries()) {
    const room = filled[index] as Invited;
    const full = await enter(chrome, url, room);
    await query(
      settings.DATABASE_URL as string,
      `WITH moved AS (UPDATE rooms SET head = head + $2 WHERE id = $1 RETURNING head - $2 AS head)
       INSERT INTO room_events ("roomId", seq, version, type, at, by, data, text)
       SELECT $1, head + n, 1, 'posted', at - 60000, data->>'seat', '{}', 'An earlier post of a usual length, number ' || n
       FROM moved, generate_series(1, $2) n, room_events WHERE "roomId" = $1 AND type = 'joined'`,
      [room.id, posts],
    );
    await full.getByText(`number ${posts}`).waitFor();
    costs.push(await handling(full, repeats));
  }
  await chrome.close();
  const [short = {}, long = {}] = costs;
  for (const [work, ms] of Object.entries(long)) {
    run.report(`${work} in a room of 5,000 posts, CPU slowed 4×`, ms, "ms");
    run.report(
      `${work} in a room of 5,000 posts against one of 50`,
      ms / (short[work] as number),
      "×",
      work === "Loading" ? {} : { most: 2 },
    );
  }
}
