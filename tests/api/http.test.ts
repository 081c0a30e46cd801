import { spawn, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020";
import { parse } from "csv-parse/sync";
import sharp from "sharp";
import { beforeAll, expect, test } from "vitest";
import { limits } from "@/core/basics/limits";
import { routes } from "@/server/transport/http/api/routes";
import { callAction } from "../support/actions";
import { apiAt } from "../support/api";
import { addAccount, emptyDatabase, openServices } from "../support/databases";
import { readExport } from "../support/datasets";
import { scratchFolder } from "../support/image";
import { curious, judgeWho, likesTheTrait, shortTalks } from "../support/judges";
import { serveReplies } from "../support/model-server";
import { milliner, startServer } from "../support/server";
import { connect, sit } from "../support/sockets";
import { plainDesign } from "../support/study";
import { cookiesOf, signIn, takeSeat } from "../support/visits";

const given = { tokens: {} };
const design = plainDesign({ recruit: { source: "open", codes: undefined } });
const hasPython = process.env.REQUIRE_PYTHON || !spawnSync("python3", ["--version"]).error;

beforeAll(async () => {
  given.settings = await emptyDatabase("embedded");
  const services = await openServices(given.settings);
  for (const name of ["Host", "Tryer", "Lister", "Hasty", "Comparer"]) {
    const { id } = await addAccount(services, name, "researcher");
    const choices = { name: "A script", readOnly: false, days: 1 };
    given.tokens[name] = (await services.apiTokens.create(id, choices)).value;
  }
  await addAccount(services, "Admin");
  await services.close();
  given.server = await startServer(given.settings);
  given.url = given.server.url;
  given.described = (await apiAt(given.url)("GET", "/openapi.json")).json;
  given.ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(
    given.described,
    "api",
  );
});

/** Calls the API, and holds the answer, and a request that it took, to the published description. */
async function api(method, address, body, as = "Host") {
  const answer = await apiAt(given.url, given.tokens[as])(method, address, body);
  const path = Object.keys(given.described.paths).find((each) =>
    new RegExp(`^${each.replace(/\{\w+\}/g, "[^/]+")}$`).test(`/api/v1${address.split("?")[0]}`),
  );
  const operation = given.described.paths[path]?.[method.toLowerCase()];
  if (!operation || !answer.json) return answer;
  const at = `#/paths/${encodeURIComponent(path.replaceAll("/", "~1"))}/${method.toLowerCase()}`;
  const fits = (part, value) => {
    const check = given.ajv.getSchema(`api${part}/content/application~1json/schema`);
    expect(check(value) || check.errors, `${method} ${address}`).toBe(true);
  };
  fits(operation.responses[answer.status].$ref ?? `${at}/responses/${answer.status}`, answer.json);
  if (body && answer.status < 300) fits(`${at}/requestBody`, JSON.parse(JSON.stringify(body)));
  return answer;
}

async function ok(...call) {
  const { status, json, text } = await api(...call);
  expect(status, text).toBeLessThan(300);
  return json;
}

async function refusal(...call) {
  const { status, json } = await api(...call);
  return `${status} ${json.error?.code}: ${json.error?.message}`;
}

test("the description is valid OpenAPI 3.1, and has every route once", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(given.described))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  const ids = Object.values(given.described.paths).flatMap((methods) =>
    Object.values(methods).map(({ operationId }) => operationId),
  );
  expect(new Set(ids).size).toBe(routes.length);
  const isDesign = given.ajv.getSchema("api#/components/schemas/Design");
  for (const { name: preset } of (await ok("GET", "/presets")).items) {
    const { id } = await ok("POST", "/studies", { preset }, "Tryer");
    const stored = await ok("GET", `/studies/${id}/design`, undefined, "Tryer");
    expect(isDesign(stored.design), preset).toBe(true);
  }
  expect(isDesign({ ...design, groupSize: "many" })).toBe(false);
});

test("a study goes from its design to its dataset through the API alone", async () => {
  const created = await api("POST", "/studies", { design });
  expect([created.status, created.json.status]).toEqual([201, "draft"]);
  const at = `/studies/${created.json.id}`;
  const read = await ok("GET", `${at}/design`);
  const changed = { ...read, design: { ...read.design, title: "Renamed" } };
  const conditions = [{ name: "a", minutes: 0 }];
  const wrong = await api("PUT", `${at}/design`, { design: { ...design, conditions } });
  expect(wrong.json.error).toEqual({
    code: "invalid",
    message: "conditions › item 1 › minutes: Enter 0.1 or more",
    problems: [
      {
        path: ["conditions", 0, "minutes"],
        message: "Enter 0.1 or more",
        params: { minimum: 0.1 },
      },
    ],
  });
  const { revision } = await ok("PUT", `${at}/design`, changed);
  expect(await refusal("PUT", `${at}/design`, changed)).toMatch(/^409 conflict/);
  expect(await refusal("POST", `${at}/close`)).toMatch(/^409 conflict: .*not been launched/);
  expect(await ok("POST", `${at}/preflight`)).toMatchObject({ ready: true });

  const { link, ...launched } = await ok("POST", `${at}/launch`, { revision });
  expect(launched).toMatchObject({ title: "Renamed", status: "open" });
  expect(await (await fetch(link)).text()).toContain("Renamed");
  expect(await refusal("POST", `${at}/launch`)).toMatch(/^409 conflict: .*launched already/);
  for (const [step, status] of Object.entries({ close: "closed", reopen: "open" }))
    expect((await ok("POST", `${at}/${step}`)).status).toBe(status);

  await ok("POST", `${at}/amendments`, { field: "recruit › places", value: 400, reason: "Funds" });
  expect((await ok("GET", `${at}/design`)).design.recruit.places).toBe(400);

  const started = await api("POST", `${at}/rehearse`, { participants: 6 });
  expect([started.status, started.json.simulated, started.json.link]).toEqual([202, true, null]);
  const copy = `/studies/${started.json.id}`;
  await expect
    .poll(async () => (await ok("GET", copy)).status, { interval: 500, timeout: 60_000 })
    .toBe("closed");
  expect((await ok("GET", `${copy}/monitor`)).endings).toContainEqual({
    ending: "completed",
    count: 6,
  });
  const rooms = (await ok("GET", `${copy}/discussions`)).items.map(({ id }) => id).sort();
  expect((await ok("GET", `${copy}/results`)).discussions.map(({ id }) => id).sort()).toEqual(
    rooms,
  );
  expect(rooms).toHaveLength(2);

  const folder = scratchFolder();
  await milliner(["export", started.json.id, "--out", folder], given.settings);
  const exported = readExport(folder);
  const { items: tables } = await ok("GET", `${copy}/tables`);
  const files = readdirSync(folder).filter((name) => name.endsWith(".csv"));
  expect(tables.map(({ name }) => `${name}.csv`).sort()).toEqual(
    [...files, "demographics.csv"].sort(),
  );
  for (const name of files.map((file) => file.slice(0, -4))) {
    const csv = await api("GET", `${copy}/tables/${name}?format=csv`);
    expect(csv.text, name).toBe(exported.text(`${name}.csv`));
    // Only the CSV puts an apostrophe before what a spreadsheet would run.
    const asText = (row) =>
      Object.entries(row).map(([field, cell]) => [field, String(cell ?? "").replace(/^'/, "")]);
    const rows = await ok("GET", `${copy}/tables/${name}`);
    expect(rows.map(asText), name).toEqual(exported.table(name).map(asText));
  }
  const posts = await ok("GET", `${copy}/tables/posts`);
  expect(posts[0]).toMatchObject({ post_id: expect.any(Number), simulated: true });
  const zip = await api("GET", `${copy}/dataset`);
  expect([zip.text.slice(0, 2), zip.text.includes("datapackage.json")]).toEqual(["PK", true]);
  await expect.poll(() => readdirSync(join(given.settings.MILLINER_DATA, "exports"))).toEqual([]);

  await ok("DELETE", copy);
  expect(await refusal("GET", copy)).toMatch(/^404 no-access/);
});

test("a saved facilitator runs a discussion that a script opens, steers and downloads", async () => {
  const { settings } = await ok("GET", "/facilitators/timed");
  const { ref } = await ok("POST", "/facilitators", { name: "Mine, é", preset: "timed", settings });
  expect(await ok("GET", `/facilitators/${encodeURIComponent(ref)}`)).toEqual({
    ref,
    preset: "timed",
    settings,
  });
  const { id, link } = await ok("POST", "/discussions", {
    question: "Which?",
    facilitator: ref,
    expected: 1,
  });
  const seat = await sit(given.url, id, await takeSeat(given.url, link.split("/").at(-1)));
  const at = `/discussions/${id}`;
  await expect.poll(async () => (await ok("GET", at)).status).toBe("running");
  await seat.post('=1+1, "said" ann@example.org');
  seat.close();
  await ok("POST", `${at}/commands`, { command: { type: "end" } });
  expect(
    await refusal("POST", `${at}/commands`, { command: { type: "extend", seconds: 5 } }),
  ).toMatch(/^409 conflict: .*ended/);
  expect(await ok("GET", at)).toMatchObject({ status: "closed", link: null, people: 1 });
  expect((await ok("GET", "/discussions")).items).toMatchObject([{ id, question: "Which?" }]);

  const own = (rows) => rows.find(({ role }) => role === "participant").text;
  const typed = own(await ok("GET", `${at}/tables/posts`));
  expect(typed).toMatch(/^=1\+1, "said" [^@]+$/);
  const { text } = await api("GET", `${at}/tables/posts?format=csv`);
  expect(own(parse(text, { bom: true, columns: true }))).toBe(`'${typed}`);
  expect(await ok("GET", `${at}/tables/ideas`)).toEqual([]);
  expect(await refusal("GET", `${at}/tables/..%2Fsecret`)).toMatch(
    /^404 not-found: .*Choose from: .*posts/,
  );
});

test("a design can carry megabytes of pictures, and a stranger's is refused unread", async () => {
  const noise = async () => {
    const raw = { width: 550, height: 550, channels: 3 };
    const png = await sharp(randomBytes(550 * 550 * 3), { raw })
      .png()
      .toBuffer();
    return `![Noise](data:image/png;base64,${png.toString("base64")})`;
  };
  const consent = (await Promise.all([noise(), noise(), noise()])).join("\n\n");
  const send = (token) =>
    apiAt(given.url, token)("POST", "/studies", { design: { ...design, consent } });
  expect(consent.length).toBeGreaterThan(limits.designPictureBytes);
  expect((await send("not-a-token")).status).toBe(401);
  const { id } = (await send(given.tokens.Host)).json;
  const stored = await ok("PUT", `/studies/${id}/design`, await ok("GET", `/studies/${id}/design`));
  expect(stored.design.consent.match(/!\[Noise\]\(\/\S+\)/g)).toHaveLength(3);
});

test("paging gives each item once, also while others are added and deleted", async () => {
  const add = async () => (await ok("POST", "/studies", { preset: "yes-and" }, "Lister")).id;
  const ids = [];
  while (ids.length < 5) ids.unshift(await add());
  const pages = async (path, between) => {
    const seen = [];
    for (let after = ""; after !== null; ) {
      const page = await ok("GET", `${path}?limit=2&after=${after}`, undefined, "Lister");
      seen.push(...page.items);
      after = page.next;
      await between?.(page.items.at(-1));
    }
    return seen;
  };
  const churn = ({ id }) => ok("DELETE", `/studies/${id}`, undefined, "Lister").then(add);
  expect((await pages("/studies", churn)).map(({ id }) => id)).toEqual(ids);
  expect(await pages("/facilitators")).toEqual((await ok("GET", "/facilitators")).items);
});

test("bad requests get a status, a code and the cause, and make nothing", async () => {
  const before = await ok("GET", "/studies");
  const deep = `{"design":${"[".repeat(50_000)}${"]".repeat(50_000)}}`;
  const cases = [
    ["POST", "/studies", '{"design": ', /^400 invalid: The body is not valid JSON/],
    ["POST", "/studies", Buffer.from([0x7b, 0xff, 0x7d]), /^400 invalid: .*not UTF-8/],
    ["POST", "/studies", "null", /^400 invalid: .*JSON object/],
    ["POST", "/studies", {}, /^400 invalid: Give either/],
    ["POST", "/studies", { design, preset: "yes-and" }, /^400 invalid: Give either/],
    ["POST", "/studies", { desing: design }, /^400 invalid: .*"desing".*design, preset/],
    ["POST", "/studies", { preset: "nope" }, /^400 invalid: preset: .*six-hats-trial/],
    ["POST", "/studies", { design: { ...design, groupSize: 0 } }, /^400 invalid: groupSize/],
    [
      "POST",
      "/studies",
      { design: { ...design, title: "a\0" } },
      /^400 invalid: design: .*invisible/,
    ],
    ["POST", "/studies", deep, /^413 too-large: .*nested/],
    ["POST", "/studies", " ".repeat(2 * limits.uploadBytes + 1), /^413 too-large: .*MB/],
    ["POST", "/studies?preset=yes-and", undefined, /^400 invalid: .*JSON body/],
    ["POST", "/studies/missing/close", { open: true }, /^400 invalid: .*"open"/],
    ["POST", "/studies/missing/launch", undefined, /^404 no-access/],
    ["GET", "/studies?limit=201", undefined, /^400 invalid: limit/],
    ["GET", "/studies?limit=few", undefined, /^400 invalid: limit/],
    ["GET", "/studies?after=2", undefined, /^400 invalid: after/],
    ["GET", "/facilitators?after=2", undefined, /^400 invalid: after/],
    ["GET", "/studies/%E0", undefined, /^400 invalid: This address/],
    ["GET", "/nothing", undefined, /^404 not-found/],
    ["PATCH", "/studies", undefined, /^405 invalid: .*GET, POST/],
  ];
  for (const [method, path, body, wanted] of cases)
    expect(await refusal(method, path, body)).toMatch(wanted);
  const unmeasured = await fetch(`${given.url}/api/v1/studies`, {
    method: "POST",
    headers: { authorization: `Bearer ${given.tokens.Host}` },
    body: Readable.from(Array(3).fill(Buffer.alloc(limits.uploadBytes, " "))),
    duplex: "half",
  });
  expect(unmeasured.status).toBe(413);
  expect(await ok("GET", "/studies")).toEqual(before);

  const { id } = await ok("POST", "/studies", { preset: "six-hats-trial" });
  expect(await refusal("POST", `/studies/${id}/launch`)).toMatch(/^409 not-ready: .*needs a model/);
  expect(given.server.output).not.toContain("failed");
});

test("a request with an Idempotency-Key acts once, and a body of countless items is refused", async () => {
  const keyed = apiAt(given.url, given.tokens.Tryer, { "idempotency-key": "first" });
  const made = await keyed("POST", "/studies", { design });
  expect(await keyed("POST", "/studies", { design })).toMatchObject({
    status: 201,
    json: made.json,
  });
  expect((await keyed("POST", "/studies", { preset: "class" })).status).toBe(409);
  const items = `{"design":[${"{},".repeat(3e6)}{}]}`;
  expect(await refusal("POST", "/studies", items, "Tryer")).toMatch(
    /^413 too-large: .*items at most/,
  );
});

test("an account that asks too much must wait, and no other does", async () => {
  const rehearse = () => api("POST", "/studies/missing/rehearse", {}, "Hasty");
  const { cost } = routes.find(({ action }) => action === "rehearseStudy");
  for (let spent = 0; spent < limits.apiRequestsPerMinute; spent += cost)
    expect((await rehearse()).status).toBe(404);
  const { status, headers, json } = await api("GET", "/account", undefined, "Hasty");
  expect([status, json.error.code]).toEqual([429, "throttled"]);
  expect(Number(headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await ok("GET", "/account")).toMatchObject({ email: "host@example.org" });
});

test("the commands hand their work to a running server", async () => {
  const run = async (...args) => (await milliner(args, given.settings)).stdout;
  const token = await run("token", "host@example.org", "--read-only");
  expect(token).toMatch(/^\S+\n$/);
  const { id } = await ok("POST", "/studies", { design });
  expect(JSON.parse(await run("study", "launch", id, "--json"))).toEqual(
    await ok("GET", `/studies/${id}`),
  );
  const { json } = await apiAt(given.url, token.trim())("GET", `/studies/${id}`);
  expect(json).toMatchObject({ status: "open", link: null });
});

/** Consents, waits in the lobby and posts, by the calls that a participant's page makes. */
async function takePart(link, text) {
  const arrival = await fetch(link, { method: "POST", redirect: "manual" });
  const [cookie, participant] = [cookiesOf(arrival), arrival.headers.get("location").slice(3)];
  const act = (name, input) => callAction(given, cookie, name, { participant, ...input });
  const page = await connect(`${given.url}/study`, { participant }, { cookie });
  await act("submitStep", { step: 0, answers: true });
  const roomId = async () => {
    await act("confirmPresence");
    return /"roomId":"(\w+)"/.exec((await act("readOwnStep")).body)?.[1];
  };
  await expect.poll(roomId, { interval: 300 }).toBeDefined();
  const seat = await sit(given.url, await roomId(), cookie);
  await expect.poll(async () => (await seat.post(text)).ok, { interval: 300 }).toBe(true);
  return [page, seat];
}

test.runIf(hasPython)(
  "the ten lines of Python in the docs launch a study and load its posts",
  async ({ onTestFinished }) => {
    const [, lines] = /```python\n(.*?)\n```/s.exec(readFileSync("docs/api.md", "utf8"));
    expect(lines.split("\n")).toHaveLength(10);
    const env = {
      PATH: process.env.PATH,
      MILLINER_URL: given.url,
      MILLINER_TOKEN: given.tokens.Host,
    };
    const python = spawn("python3", ["-c", lines], { env });
    onTestFinished(() => void python.kill());
    const closed = once(python, "close");
    let printed = "";
    for (const stream of [python.stdout, python.stderr])
      stream.on("data", (chunk) => (printed += chunk));
    await expect.poll(() => printed).toMatch(/^Send people to /);
    const [link] = /http\S+/.exec(printed);
    const sockets = await Promise.all(
      ["A comedy?", "A western."].map((text) => takePart(link, text)),
    );

    const [{ id }] = (await ok("GET", "/studies?limit=1")).items;
    expect((await ok("GET", `/studies/${id}/monitor`)).rooms).toMatchObject([
      { condition: "reminders" },
    ]);
    python.stdin.end("\n");
    expect((await closed)[0], printed).toBe(0);
    expect(printed).toMatch(/^\w.*: A comedy\?$/m);
    expect(printed).toMatch(/^\w.*: A western\.$/m);
    for (const socket of sockets.flat()) socket.close();
  },
);

test("two facilitators are compared through the API, as its description says", async () => {
  const model = await serveReplies(judgeWho(likesTheTrait));
  const order = { a: curious, b: "custom", discussions: shortTalks(6) };
  expect(await refusal("POST", "/comparisons", order, "Comparer")).toMatch(/needs-model/);
  const { cookie } = await signIn(given.url, "admin@example.org");
  await callAction(given, cookie, "saveModel", { name: "Lab", baseUrl: model.url, model: "lab" });
  const ask = (method, path, body) => ok(method, `/comparisons${path}`, body, "Comparer");

  expect(await ask("POST", "/estimate", order)).toMatchObject({ discussions: 6, uncounted: 30 });
  const { id } = await ask("POST", "", order);
  await expect
    .poll(async () => (await ask("GET", `/${id}`)).status, { timeout: 20_000, interval: 200 })
    .toBe("done");
  expect(await ask("GET", `/${id}`)).toMatchObject({ discussions: 6, share: 1, winner: "a" });
  expect((await ask("GET", `/${id}/discussions/6`)).posts.b[0].harm).toBe("It rushes them.");
  expect((await ask("GET", "")).items).toMatchObject([{ id, a: "Curious" }]);
  await ask("DELETE", `/${id}`);
  expect(await refusal("GET", `/comparisons/${id}`, undefined, "Comparer")).toMatch(/^404/);
});
