import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEach, expect, test } from "vitest";
import { networkOf } from "@/core/basics/network";
import { readConfig } from "@/server/platform/config";
import { clientIp, networkUrls, publicOrigin } from "@/server/platform/urls";
import { readReach } from "@/server/transport/cli/reach";
import { Tunnel } from "@/server/transport/tunnel";
import { emptyDatabase, freshServices } from "../support/databases";
import { scratchFolder } from "../support/image";
import { freePort } from "../support/ports";
import { milliner, startServer, stopServers } from "../support/server";
import { connect, openRoom } from "../support/sockets";
import { draft, launch, plainDesign, presetDesign } from "../support/study";
import { thorough } from "../support/thorough";
import { begin, signIn, takeSeat } from "../support/visits";

afterEach(stopServers);

/** A PATH that has the stand-in and nothing else, so that no test can run a real cloudflared. */
function pathWithStandIn() {
  const folder = scratchFolder();
  const standIn = pathToFileURL("tests/support/cloudflared.js");
  writeFileSync(join(folder, "cloudflared"), `#!${process.execPath}\nimport("${standIn}");`, {
    mode: 0o755,
  });
  return folder;
}

test("through a tunnel, links, cookies and rooms follow its address, and then its next", async () => {
  const { settings, services, owner } = await freshServices();
  const study = await launch(services, owner, presetDesign("class"));
  const room = await openRoom(services, owner);
  await services.close();
  const [STAND_IN_PORT, METRICS_PORT] = [String(await freePort()), String(await freePort())];
  const edge = `http://127.0.0.1:${STAND_IN_PORT}`;
  const server = await startServer(
    { ...settings, PATH: pathWithStandIn(), STAND_IN_PORT, METRICS_PORT },
    { args: ["serve", "tunnel", "--lan"] },
  );
  const addresses = () => server.output.match(/https:\/\/stand-in-\d+\.trycloudflare\.com/g);
  const [address] = addresses();
  expect(server.output).toContain("Cloudflare carries the traffic");

  // The host stays on this computer, where a cookie that is marked secure would be lost.
  const { cookie } = await signIn(server.url, owner.email);
  expect(cookie).not.toContain("__Secure-");
  const classTab = async () =>
    (
      await fetch(`${server.url}/console/studies/${study.id}/class`, { headers: { cookie } })
    ).text();
  expect(await classTab()).toContain(`${address}/s/${study.code}`);
  expect((await signIn(edge, owner.email)).cookie).toContain("__Secure-next-auth.session-token");

  const joined = await begin(`${edge}/s/${study.code}`, "", { name: "Ada" });
  expect(joined.headers.get("set-cookie")).toMatch(/^milliner-p-.*; Secure/);
  const seat = { cookie: await takeSeat(edge, room.invite), origin: address };
  const socket = await connect(edge, { room: room.id, as: "participant" }, seat);
  expect(await socket.post("Hello")).toMatchObject({ ok: true });
  socket.close();

  // Only this machine's own addresses are tried, and a machine on no network has none.
  for (const url of networkUrls({
    ...readConfig({ PORT: new URL(server.url).port }),
    lan: true,
  }).slice(0, 1)) {
    expect(server.output).toContain(url);
    const onWifi = await begin(`${url}/s/${study.code}`, "", { name: "Bo" });
    expect(onWifi.headers.get("set-cookie")).toMatch(/^milliner-p-(?!.*Secure)/);
    await expect(fetch(`http://${new URL(url).hostname}:${METRICS_PORT}/health`)).rejects.toThrow();
  }

  const pidIn = (url) => Number(/\d+/.exec(url)[0]);
  process.kill(pidIn(address));
  await expect.poll(addresses, { timeout: 15_000 }).toHaveLength(2);
  expect(await classTab()).toContain(`${addresses()[1]}/s/${study.code}`);
  expect(await server.kill("SIGTERM")).toBe(0);
  await expect(fetch(`${edge}/api/health`)).rejects.toThrow();
});

test("a tunnel that cannot be had says why", async () => {
  const open = async (PATH) => {
    const own = process.env.PATH;
    const tunnel = new Tunnel(readConfig({ MILLINER_DATA: scratchFolder() }), {});
    process.env.PATH = PATH;
    const opening = tunnel.open();
    process.env.PATH = own;
    return opening;
  };
  await expect(open(scratchFolder())).rejects.toThrow(/none on the PATH/);
  await expect(open(pathWithStandIn())).rejects.toThrow(/stopped before.*no such host/);
});

test.runIf(thorough)("without its tunnel, the server does not stay up", async () => {
  const settings = {
    ...(await emptyDatabase("embedded")),
    PORT: String(await freePort()),
    PATH: scratchFolder(),
  };
  for (const [more, line] of [
    [{}, /^A tunnel needs/],
    [{ PUBLIC_URL: "https://milliner.example.org" }, /^A tunnel brings its own address/],
  ]) {
    const { code, stderr } = await milliner(["serve", "--tunnel"], { ...settings, ...more });
    expect([code, stderr]).toEqual([1, expect.stringMatching(line)]);
  }
});

test("flags are read from what npm leaves of them", () => {
  const start = { npm_lifecycle_event: "start" };
  const [off, lan] = [
    { npm_config_long: "true" },
    { npm_config_long: "true", npm_config_all: "true" },
  ];
  expect(readReach([], {}, { ...start, ...off })).toEqual({ lan: false });
  expect(readReach([], {}, { ...start, ...lan })).toEqual({ lan: true });
  expect(readReach([], {}, lan)).toEqual({ lan: false });
  expect(readReach([], {}, { ...start, npm_config_tunnel: "true" })).toEqual({
    lan: false,
    tunnel: {},
  });
  expect(readReach(["lan"], { tunnel: true }, {})).toEqual({ lan: true, tunnel: {} });
});

test("links use the network that phones are on, and only the tunnel may name a visitor", () => {
  const on = (address) => [{ address, family: "IPv4", internal: false }];
  const interfaces = {
    docker0: on("172.17.0.1"),
    "vEthernet (WSL)": on("172.20.0.1"),
    Ethernet: on("169.254.3.4"),
    "Wi-Fi": on("10.1.2.3"),
  };
  const config = readConfig({});
  expect(networkUrls(config, interfaces)).toEqual([]);
  expect(networkUrls({ ...config, lan: true }, interfaces)[0]).toBe("http://10.1.2.3:3000");
  expect(publicOrigin({ ...config, HOST: "10.1.2.3" }, "http://localhost:3000").origin).toBe(
    "http://10.1.2.3:3000",
  );
  expect(
    [
      "http://localhost:3000",
      "http://172.20.0.1",
      "http://laptop.local",
      "http://192.0.2.7",
      "https://10.example.org",
    ].map(networkOf),
  ).toEqual(["this-computer", "local", "local", "local", "internet"]);

  const headers = { "x-forwarded-for": "forged,203.0.113.9" };
  const from = (remoteAddress, localAddress) => ({
    headers,
    socket: { remoteAddress, localAddress },
  });
  const tunnelled = { ...config, tunnel: {} };
  expect(clientIp(from("127.0.0.1", "127.0.0.1"), tunnelled)).toBe("203.0.113.9");
  expect(clientIp(from("10.1.2.4", "10.1.2.3"), tunnelled)).toBe("10.1.2.4");
  expect(clientIp(from("127.0.0.1", "127.0.0.1"), config)).toBe("127.0.0.1");
});

test("a paid study is neither launched nor reopened on a tunnel, and a class is", async () => {
  const { services, owner, act } = await freshServices();
  const paid = await draft(services, owner, plainDesign());
  const closed = await launch(services, owner, plainDesign());
  await act("setStudyOpen", { study: closed.id, open: false });
  const refusal = (words) => ({ code: "not-ready", error: expect.stringContaining(words) });

  services.config.lan = true;
  expect(await act("launchStudy", { study: paid.id })).toMatchObject(refusal("your own network"));
  services.config.tunnel = {};
  expect(await act("launchStudy", { study: paid.id })).toMatchObject(refusal("dies when"));
  expect(await act("setStudyOpen", { study: closed.id, open: true })).toMatchObject(
    refusal("dies when"),
  );
  expect((await launch(services, owner, presetDesign("class"))).status).toBe("open");
});
