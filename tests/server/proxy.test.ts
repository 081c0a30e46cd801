import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { callAction, serverActions } from "../support/actions";
import { crowd, expectNothingLost, prepareRooms } from "../support/crowd";
import { emptyDatabase } from "../support/databases";
import { scratchFolder } from "../support/image";
import { freePort } from "../support/ports";
import { startServer, stopServers } from "../support/server";
import { connect } from "../support/sockets";
import { signIn, takeSeat } from "../support/visits";

const nginx = ["nginx", "/usr/sbin/nginx"].find((name) => spawnSync(name, ["-v"]).status === 0);
if (process.env.REQUIRE_NGINX && !nginx) throw new Error("nginx is not installed");

afterEach(stopServers);

/** It is told only to pass WebSockets, so it rewrites Host and adds no X-Forwarded header. */
async function startNginx(port, upstream) {
  const folder = scratchFolder();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    http {
      access_log off;
      ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
      server {
        listen 127.0.0.1:${port};
        location / {
          proxy_pass ${upstream};
          proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
        }
      }
    }`,
  );
  const child = spawn(nginx, ["-p", folder, "-c", "nginx.conf"], { stdio: "ignore" });
  const exited = once(child, "exit");
  onTestFinished(() => child.kill() && exited);
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/api/health`)).ok).toBe(true);
}

test.runIf(nginx)(
  "behind nginx, forms, sign-in and rooms work, and only for our own pages",
  async () => {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const settings = { ...(await emptyDatabase("embedded")), PUBLIC_URL: url, TRUST_PROXY: "true" };
    const [room, second] = await prepareRooms(settings, 2);
    const server = await startServer(settings);
    await startNginx(port, server.url);

    const { cookie, location } = await signIn(url, "host@example.org");
    expect(new URL(location).origin).toBe(url);
    const form = { question: "Through the proxy?", facilitator: "none", expected: 2 };
    for (const way of [{ url }, server]) {
      const made = await callAction(way, cookie, "createDiscussion", form);
      expect(made).toMatchObject({
        status: expect.toBeOneOf([200, 303]),
        redirect: expect.stringMatching(/^\//),
      });
    }
    const page = await fetch(`${url}/console`, { headers: { cookie } });
    expect(page.headers.get("content-security-policy")).toContain(`ws://127.0.0.1:${port}`);
    expect(await page.text()).toContain("Through the proxy?");

    const people = await crowd([url], [room]);
    people[0].say("Hello");
    await expectNothingLost(people);
    const seat = { cookie: await takeSeat(url, second.invite), origin: url };
    const socket = await connect(url, { room: second.id, as: "participant" }, seat);
    expect(socket.connected).toBe(true);
    socket.close();

    const foreign = await fetch(`${url}/p/anyone`, {
      method: "POST",
      headers: {
        cookie,
        origin: "https://elsewhere.example",
        "x-forwarded-host": "elsewhere.example",
        "next-action": serverActions()[0].id,
      },
      body: JSON.stringify(["createDiscussion", form]),
    });
    expect(foreign.status).toBe(403);
    expect(await foreign.text()).toContain("PUBLIC_URL");
  },
);
