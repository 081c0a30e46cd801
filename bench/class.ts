import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import { median } from "simple-statistics";
import type { Socket } from "socket.io-client";
import { sendCommand } from "@/components/sync/wire";
import type { ClientCommand } from "@/core/contract/protocol";
import { orStop } from "@/server/platform/fault";
import { classForm, openClass } from "@/server/studies/class/quick-class";
import { findBrowser } from "../tests/support/browser";
import { startServer, stopServers } from "../tests/support/server";
import { cookiesOf, signIn } from "../tests/support/visits";
import { dial } from "./load";
import { type Kind, type Run, seconds, times } from "./run";
import { get, host, withServices } from "./site";

const people = 300;
const arrivalMs = 10_000;
const patienceMs = 120_000;
const labels = ["A park", "Affordable housing", "A covered market with room for small traders"];

interface Phone {
  id: string;
  cookie: string;
  /** Resolves once their page has shown them a room. */
  roomId: Promise<string>;
}

/** Joins as a browser does, and draws its page again whenever it is told to. */
async function arrive(url: string, code: string, name: string, sockets: Socket[]): Promise<Phone> {
  await get(`${url}/s/${code}`);
  const body = new URLSearchParams({ name });
  const response = await fetch(`${url}/s/${code}`, { method: "POST", body, redirect: "manual" });
  const [path, cookie] = [response.headers.get("location") ?? "", cookiesOf(response)];
  const id = path.slice("/p/".length);
  await get(url + path, cookie);
  const socket = await dial(`${url}/study`, { participant: id }, cookie);
  sockets.push(socket);
  const roomId = new Promise<string>((resolve, reject) => {
    const look = async (): Promise<void> => {
      const page = await fetch(`${url}${path}/data`, { headers: { cookie } });
      const found = /"roomId":"(\w+)"/.exec(await page.text())?.[1];
      if (found) resolve(found);
    };
    socket.on("moved", () => look().catch(reject));
  });
  return { id, cookie, roomId };
}

/** Gives each room an option, which in every third room becomes its decision. */
async function talk(url: string, phones: Phone[], sockets: Socket[]): Promise<void> {
  const rooms = new Map<string, Socket[]>();
  for (const { cookie, roomId } of phones) {
    const room = await roomId;
    const socket = await dial(url, { room, as: "participant" }, cookie);
    sockets.push(socket);
    rooms.set(room, [...(rooms.get(room) ?? []), socket]);
  }
  let commands = 0;
  const send = async (socket: Socket | undefined, command: ClientCommand): Promise<number> => {
    const receipt = await sendCommand(socket as Socket, `c${commands++}`, command, patienceMs);
    if (!receipt.ok) throw new Error(`${command.type} was refused: ${receipt.refusal}`);
    return receipt.seq;
  };
  for (const [n, seats] of [...rooms.values()].entries()) {
    const option = await send(seats[0], { type: "add-option", text: labels[(n >> 1) % 3] ?? "" });
    await send(seats[0], { type: "set-stance", option, stance: "back" });
    if (n % 3 > 0) continue;
    const motion = await send(seats[0], { type: "move", options: [option] });
    for (const seat of seats) await send(seat, { type: "vote", motion, yes: true });
  }
}

async function measure(run: Run, kind: Kind, page: Page, sockets: Socket[]): Promise<void> {
  const settings = await run.database(kind);
  const questions = [{ question: "What should be built on the old car park?" }];
  const form = classForm.parse({ questions, groupSize: "4-5", ownNames: true });
  const { id, code } = await withServices(settings, async ({ studies, db }, ownerId) =>
    db.study.findUniqueOrThrow({ where: { id: orStop(await openClass(studies, ownerId, form)) } }),
  );
  const { url } = await startServer(settings);
  const { cookie } = await signIn(url, host.email);
  await page.setExtraHTTPHeaders({ cookie });
  await page.goto(`${url}/console/studies/${id}/class`);

  let phones: Phone[] = [];
  const arriving = await seconds(async () => {
    phones = await Promise.all(
      Array.from({ length: people }, async (_, n) => {
        await sleep((n * arrivalMs) / people);
        return arrive(url, code, `Person n${n}`, sockets);
      }),
    );
  });
  run.report(`${kind}: ${people} join a class in 10 s, until the last is in`, arriving, "s");
  const starting = await seconds(async () => {
    await page.getByRole("button", { name: "Start everyone" }).click();
    await Promise.race([
      Promise.all(phones.map(({ roomId }) => roomId)),
      sleep(patienceMs, undefined, { ref: false }).then(() => {
        throw new Error("Not everyone was given a room");
      }),
    ]);
  });
  run.report(`${kind}: from Start everyone until all ${people} have their room`, starting, "s");

  await talk(url, phones, sockets);
  await page.goto("about:blank");
  const drawn = await times(9, () => seconds(() => get(`${url}/wall/${id}`, cookie)));
  await page.goto(`${url}/wall/${id}`);
  const tiles = page.getByRole("list", { name: "Groups" });
  await tiles.waitFor();
  const rooms = await tiles.getByRole("listitem").count();
  run.report(`${kind}: the wall with ${rooms} rooms, median`, median(drawn) * 1000, "ms");
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, "class-wall-crowded.png") });
  await page.goto("about:blank");
}

/** A town meeting from one address: everyone joins, the host starts them, and the wall is drawn. */
export async function hosting(run: Run): Promise<void> {
  const browser = await chromium.launch({ executablePath: findBrowser({ light: true }) });
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const sockets: Socket[] = [];
  try {
    for (const kind of ["Postgres", "embedded"] as const) {
      await measure(run, kind, page, sockets);
      for (const socket of sockets.splice(0)) socket.close();
      await stopServers();
    }
  } finally {
    await browser.close();
  }
}
