// Stands in for `cloudflared tunnel --url URL` and for Cloudflare's edge, on this machine alone. It logs as
// cloudflared's quick_tunnel.go and observer.go do, and adds the headers that Cloudflare documents.
// STAND_IN_PORT is the edge's port, and a request's x-visitor header is the address that it comes from.
import { readFileSync } from "node:fs";
import { createServer, request as send } from "node:http";
import { connect } from "node:net";
import { parseArgs } from "node:util";

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { url: text, config: text, protocol: text },
});
if (positionals.join() !== "tunnel") throw new Error("Incorrect Usage");
if (values.config) readFileSync(values.config);

const log = (message) => console.error(`${new Date().toISOString().slice(0, 19)}Z INF ${message}`);
log("Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)");
log("Requesting new quick Tunnel on trycloudflare.com...");
if (!process.env.STAND_IN_PORT) {
  console.error(
    'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": dial tcp: lookup api.trycloudflare.com: no such host',
  );
  process.exit(1);
}

const host = `stand-in-${process.pid}.trycloudflare.com`;
const rows = [
  "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):",
  `https://${host}`,
];
const border = `+${"-".repeat(rows[0].length + 4)}+`;
for (const line of [border, ...rows.map((row) => `|  ${row.padEnd(rows[0].length)}  |`), border])
  log(line);

const origin = new URL(values.url);
const forwarded = ({ headers: { "x-visitor": visitor = "203.0.113.1", ...headers } }) => ({
  ...headers,
  host,
  "cf-connecting-ip": visitor,
  "x-forwarded-for": [headers["x-forwarded-for"], visitor].filter(Boolean).join(),
  "x-forwarded-proto": "https",
});

createServer((request, response) => {
  const options = { method: request.method, path: request.url, headers: forwarded(request) };
  const onward = send(origin, options, (answer) =>
    answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
  );
  request.pipe(onward.on("error", () => response.destroy()));
})
  .on("upgrade", (request, socket) => {
    const onward = connect(Number(origin.port), origin.hostname);
    const headers = Object.entries(forwarded(request)).map((header) => header.join(": "));
    onward.write([`GET ${request.url} HTTP/1.1`, ...headers, "", ""].join("\r\n"));
    socket.on("error", () => onward.destroy()).pipe(onward);
    onward.on("error", () => socket.destroy()).pipe(socket);
  })
  .listen(Number(process.env.STAND_IN_PORT), "127.0.0.1", () =>
    log("Registered tunnel connection connIndex=0 event=0 location=lhr13 protocol=quic"),
  );

// It must not outlive a server that a test has killed.
const parent = process.ppid;
setInterval(() => process.ppid === parent || process.exit(), 200);
