import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { actions } from "@/server/actions";
import { routes as apiRoutes } from "@/server/transport/http/api/routes";
import { callAction, serverActions } from "../support/actions";
import { apiAt } from "../support/api";
import { addAccount, bestDatabase, emptyDatabase, openServices } from "../support/databases";
import { alwaysFirst, judgeWho } from "../support/judges";
import { serveReplies } from "../support/model-server";
import { picture } from "../support/pictures";
import { milliner, startServer } from "../support/server";
import { connect, openRoom, sit } from "../support/sockets";
import { draft, launch, plainDesign, presetDesign, prolificId, runStudy } from "../support/study";
import { signIn } from "../support/visits";
import { actionAccess, roles, routes, socketEvents } from "./entry-points";

const given = {};

beforeAll(async () => {
  given.settings = await emptyDatabase(bestDatabase);
  const services = await openServices(given.settings);
  await addAccount(services, "Admin");
  const owner = await addAccount(services, "Owner", "researcher");
  for (const name of ["Viewer", "Editor", "Researcher", "Leaver", "Forgetful"])
    await addAccount(services, name, "researcher");
  const design = plainDesign({
    title: "title-marker",
    topics: ["topic-marker"],
    conditions: [{ name: "arm", facilitator: "none", minutes: 60 }],
    dropout: { graceSec: 3_600, minimum: 1 },
  });
  const run = await runStudy(services, owner, design);
  const [own, other] = [await run.group(), await run.group()];
  const { enrolment } = run.conductor;
  const keyOf = async (n) => {
    const token = await enrolment.requestAccess(run.study, prolificId(n));
    await run.monitor.answerAccessRequest(
      run.study.id,
      (await run.monitor.requests(run.study.id))[0].key,
      true,
    );
    return token;
  };
  const cookieOf = async (id, n) => `milliner-p-${id}=${await keyOf(n)}`;
  await run.interventions.remove(run.study, own.ids[1]);
  const shared = async ({ id }) => {
    for (const [name, access] of Object.entries({ viewer: "view", leaver: "view", editor: "edit" }))
      await services.sharing.share(id, `${name}@example.org`, access);
    return id;
  };
  await shared(run.study);
  const spareStudies = {};
  for (const role of roles) spareStudies[role] = await shared(await draft(services, owner, design));
  const share = { studyId: run.study.id, token: "report" };
  await services.db.reportShare.create({ data: share });
  given.spareForApi = {};
  for (const role of roles)
    given.spareForApi[role] = await shared(await draft(services, owner, design));
  const judge = await serveReplies(judgeWho(alwaysFirst));
  await services.endpoints.save({ id: "judge", name: "Judge", baseUrl: judge.url, model: "judge" });
  const order = { a: "timed", b: "none", limit: 1, capUsd: 1 };
  const compared = async () => {
    const { value: id } = await services.perform("startComparison", order, services.operator);
    await services.jobs.settled();
    await services.db.comparison.update({ where: { id }, data: { studyId: run.study.id } });
    return id;
  };
  const comparison = await compared();
  const spareComparisons = {};
  given.comparisonsForApi = {};
  for (const role of roles)
    for (const spare of [spareComparisons, given.comparisonsForApi])
      spare[role] = ["editor", "owner", "admin"].includes(role) ? await compared() : comparison;
  await services.endpoints.remove("judge");
  judge.close();
  given.tokens = {};
  for (const { id, name } of await services.staff.list()) {
    const make = async (readOnly) =>
      (await services.apiTokens.create(id, { name: "A script", readOnly, days: 1 })).value;
    given.tokens[name.toLowerCase()] = { full: await make(false), reading: await make(true) };
  }
  given.ids = {
    report: share.token,
    study: run.study.id,
    code: run.study.code,
    room: own.roomId,
    person: own.ids[0],
    invite: (await openRoom(services, owner, { expected: 30 })).invite,
    welcome: await services.accounts.inviteLink("researcher"),
    token: await keyOf(6),
    picture: (await services.pictures.upload(await picture())).value,
    spareStudies,
    comparison,
    spareComparisons,
    hosted: await shared(await launch(services, owner, presetDesign("class"))),
  };
  given.mate = { id: own.ids[2], cookie: await cookieOf(own.ids[2], 3) };
  const seated = await cookieOf(own.ids[0], 1);
  const [removed, outsider] = [await cookieOf(own.ids[1], 2), await cookieOf(other.ids[0], 4)];
  await services.close();

  given.server = await startServer(given.settings);
  given.url = given.server.url;
  const session = async (name) => (await signIn(given.url, `${name}@example.org`)).cookie;
  given.cookies = { stranger: "", outsider, removed, participant: seated };
  for (const role of roles) given.cookies[role] ??= await session(role);
});

/** An outside id, a completion code and the study's link. */
const forEditors = () => new RegExp(`5f0000|DONE1|${given.ids.code}`);
const asStaff = (cookie) => connect(given.url, { room: given.ids.room, as: "staff" }, { cookie });

test("every way in is in the table", () => {
  const built = Object.values(JSON.parse(readFileSync(".next/app-path-routes-manifest.json")));
  const withoutNext = ["/s/[code]", "/p/[id]/data"];
  expect(Object.keys(routes({})).sort()).toEqual(
    [...built.filter((path) => !path.startsWith("/_")), ...withoutNext].sort(),
  );
  expect(Object.keys(actionAccess({})).sort()).toEqual(Object.keys(actions).sort());
  expect(serverActions().map(({ exportedName }) => exportedName)).toEqual(["act"]);
  const source = readdirSync("server/transport/sockets").map((name) =>
    readFileSync(`server/transport/sockets/${name}`, "utf8"),
  );
  const heard = [...source.join().matchAll(/socket\.on\("(?!disconnect)(\w+)"/g)].map(
    ([, name]) => name,
  );
  expect(Object.keys(socketEvents).sort()).toEqual(heard.sort());
});

test("each page and route lets in only those it should", async () => {
  for (const [route, [welcome, path, method]] of Object.entries(routes(given.ids))) {
    const admitted = [];
    for (const who of roles) {
      const response = await fetch(given.url + path, {
        method,
        headers: { cookie: given.cookies[who] },
      });
      const body = await response.text();
      const turnedAway =
        response.status === 404 ||
        (path !== "/signin" && new URL(response.url).pathname === "/signin") ||
        (/^\/(p|room)\//.test(path) && response.status !== 400 && !body.includes("topic-marker"));
      expect(response.status, `${route} as ${who}`).toBeLessThan(500);
      if (!turnedAway) admitted.push(who);
      else if (!["viewer", "editor", "owner"].includes(who))
        expect(body, `${route} as ${who}`).not.toMatch(/(title|topic)-marker/);
      if (!["editor", "owner", "admin"].includes(who))
        expect(body, `${route} as ${who}`).not.toMatch(/5f0000/);
    }
    expect(admitted, route).toEqual(welcome);
  }
});

test("each socket lets in only those it should, and a viewer can only listen", async () => {
  const { room, person } = given.ids;
  const admitted = [];
  for (const who of roles) {
    const cookie = given.cookies[who];
    const sockets = {
      seat: await sit(given.url, room, cookie),
      staff: await asStaff(cookie),
      study: await connect(`${given.url}/study`, { participant: person }, { cookie }),
    };
    for (const [kind, socket] of Object.entries(sockets)) {
      if (socket.connected) admitted.push(`${who} ${kind}`);
      socket.close?.();
    }
  }
  expect(admitted).toEqual([
    "participant seat",
    "participant study",
    "viewer staff",
    "editor staff",
    "owner staff",
    "admin staff",
  ]);

  const [viewer, seat] = [
    await asStaff(given.cookies.viewer),
    await sit(given.url, room, given.mate.cookie),
  ];
  const typists = [];
  seat.on("typing", (typist) => typists.push(typist));
  viewer.emit("typing", ...socketEvents.typing);
  expect(await viewer.emitWithAck("command", ...socketEvents.command)).toMatchObject({
    refusal: "not-allowed",
  });
  expect((await viewer.emitWithAck("sync", ...socketEvents.sync)).events[0].type).toBe("created");
  await seat.log();
  expect(typists).toEqual([]);
  for (const socket of [viewer, seat]) socket.close();
});

test("signing out, a new password, the end of sharing and removal each end live sockets", async () => {
  const { url, ids, cookies, mate } = given;
  const ends = async (socket, act) => {
    expect(socket.connected).toBe(true);
    await Promise.all([once(socket, "disconnect", { signal: AbortSignal.timeout(5_000) }), act()]);
  };
  const leaver = (password) => signIn(url, "leaver@example.org", password);

  const { cookie, csrfToken } = await leaver();
  await ends(await asStaff(cookie), () =>
    fetch(`${url}/api/auth/signout`, {
      method: "POST",
      headers: { cookie },
      body: new URLSearchParams({ csrfToken }),
    }),
  );
  expect(await asStaff(cookie)).toEqual({ refused: "denied" });

  const [here, elsewhere] = [await leaver(), await leaver()];
  const passwords = { current: "a long password", next: "another long one" };
  await ends(await asStaff(elsewhere.cookie), () =>
    callAction(given, here.cookie, "changePassword", passwords),
  );

  await ends(await asStaff((await leaver(passwords.next)).cookie), () =>
    callAction(given, cookies.owner, "shareStudy", {
      study: ids.study,
      email: "leaver@example.org",
      access: "none",
    }),
  );
  const spare = await sit(url, ids.room, mate.cookie);
  await ends(spare, () =>
    callAction(given, cookies.owner, "removeParticipant", {
      study: ids.study,
      participant: mate.id,
    }),
  );
});

test("guessing a password is throttled, and the command line can reset one", async () => {
  const attempt = async (password) =>
    (await signIn(given.url, "forgetful@example.org", password)).location;
  const { stdout } = await milliner(["reset-password", "Forgetful@example.org"], given.settings);
  await callAction(given, "", "acceptInvitation", {
    token: /welcome\/(\w+)/.exec(stdout)[1],
    password: "a new long password",
  });
  expect(await attempt("a new long password")).not.toContain("error");
  for (let n = 0; n < 10; n++)
    expect(await attempt("a long password")).toContain("CredentialsSignin");
  expect(await attempt("a new long password")).toContain("throttled");
});

test("pages carry a content security policy, and other sites cannot post", async () => {
  const { headers } = await fetch(`${given.url}/signin`);
  expect(headers.get("content-security-policy")).toMatch(
    /script-src 'self' 'nonce-[^']+';.*frame-ancestors 'none'/,
  );
  const foreign = { method: "POST", headers: { origin: "http://elsewhere.example" } };
  expect((await fetch(`${given.url}/join/${given.ids.invite}/seat`, foreign)).status).toBe(403);
  const task = await fetch(`${given.url}/api/task`, { method: "POST", body: '{"name":"backup"}' });
  expect(task.status).toBe(404);
});

test("an action's redirect is fetched from this server, and from no other port", async () => {
  const { body } = await callAction(given, given.cookies.owner, "createDiscussion", {
    question: "Which?",
  });
  expect(body).toContain(`${given.url}/join/`);
  expect(given.server.output).not.toContain("redirect");
});

test("the icon is public, and search engines are kept out", async () => {
  expect((await fetch(`${given.url}/icon.svg`)).status).toBe(200);
  expect(await (await fetch(`${given.url}/robots.txt`)).text()).toMatch(
    /^User-agent: \*\nDisallow: \/$/m,
  );
});

function callRoute(
  { method, path },
  token,
  { study = given.ids.study, comparison = given.ids.comparison, cookie } = {},
) {
  const ids = {
    study,
    discussion: given.ids.room,
    table: "posts",
    facilitator: "six-hats",
    document: "preregistration",
    comparison,
    number: path.includes("comparisons") ? 1 : "none",
  };
  const address = path.replace("/api/v1", "").replace(/\{(\w+)\}/g, (_, name) => ids[name]);
  return apiAt(given.url, token, cookie && { cookie })(
    method,
    address,
    harmless[path.split("/").at(-1)],
  );
}

/** Input that is refused once the caller has been let in, so that the study stays as it is. */
const harmless = { rehearse: { participants: 0 } };

test("each route of the API lets in only those whom its action should, and no cookie", async () => {
  const table = actionAccess(given.ids);
  for (const route of apiRoutes) {
    const about = `${route.method} ${route.path}`;
    const admitted = [];
    for (const who of roles) {
      const study = route.action === "deleteStudy" ? given.spareForApi[who] : undefined;
      const comparison =
        route.action === "deleteComparison" ? given.comparisonsForApi[who] : undefined;
      const token = given.tokens[who]?.full;
      const { status, text } = await callRoute(route, token, {
        study,
        comparison,
        cookie: given.cookies[who],
      });
      expect(status, `${about} as ${who}`).toBeLessThan(token ? 429 : 402);
      if (status !== 401 && status !== 404) admitted.push(who);
      else expect(text, `${about} as ${who}`).not.toMatch(/(title|topic)-marker/);
      if (!["editor", "owner", "admin"].includes(who))
        expect(text, `${about} as ${who}`).not.toMatch(forEditors());
    }
    expect(admitted, about).toEqual(table[route.action][0]);
    expect((await callRoute(route, undefined, { cookie: given.cookies.admin })).status).toBe(401);
  }
});

test("a read-only token can use every GET and nothing else, and sees what a viewer sees", async () => {
  for (const route of apiRoutes) {
    const about = `${route.method} ${route.path}`;
    const { status, text } = await callRoute(route, given.tokens.owner.reading);
    expect(status, about).toBe(route.method === "GET" ? 200 : 403);
    expect(text, about).not.toMatch(forEditors());
  }
  const demographics = async ({ full, reading }, path) =>
    Promise.all(
      [full, reading].map(async (token) => (await apiAt(given.url, token)("GET", path)).status),
    );
  for (const end of ["tables/demographics", "dataset?demographics=true"]) {
    const path = `/studies/${given.ids.study}/${end}`;
    expect(await demographics(given.tokens.owner, path)).toEqual([200, 403]);
    expect(await demographics(given.tokens.viewer, path)).toEqual([404, 404]);
  }
});

test("each action runs only for those it should", async () => {
  const { study, room, person, comparison } = given.ids;
  const ids = { study, comparison, dataset: study, discussion: room, participant: person };
  const table = actionAccess(given.ids);
  const admittedTo = async (name, inputFor) => {
    const admitted = [];
    for (const who of roles) {
      const input = { ...ids, ...inputFor?.(who) };
      const { status, redirect, body } = await callAction(given, given.cookies[who], name, input);
      expect(status, `${name} as ${who}`).toBeLessThan(500);
      if (status !== 404 && !redirect?.startsWith("/signin")) admitted.push(who);
      // An action's whole value reaches the browser, whatever part of it a page shows.
      if (!["editor", "owner", "admin"].includes(who))
        expect(body, `${name} as ${who}`).not.toMatch(forEditors());
    }
    return admitted;
  };
  expect(await admittedTo("downloadDataset", () => ({ demographics: true }))).toEqual(
    table.readTexts[0],
  );
  for (const [name, [welcome, inputFor]] of Object.entries(table))
    expect(await admittedTo(name, inputFor), name).toEqual(welcome);
});
