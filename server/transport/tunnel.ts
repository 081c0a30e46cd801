import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Config, Reach } from "@/server/platform/config";
import { UserFault } from "@/server/platform/fault";
import { localUrl } from "@/server/platform/urls";

// A quick tunnel of Cloudflare's, through the `cloudflared` that the user has installed.

const connectWithinMs = 60_000;
/** Cloudflare refuses whoever asks for tunnels too often, so each failure doubles the wait. */
const firstRetryMs = 1_000;
const longestRetryMs = 60_000;

/** The address stands alone in a row of a box. An error can name api.trycloudflare.com, which is not it. */
const urlRow = /\|\s+(https:\/\/[a-z\d.-]+)\s+\|/;
/** The address is printed before it leads anywhere. Releases before 2023 use the second wording. */
const connectedLine = /Registered tunnel connection|Connection \S+ registered/;

const notInstalled =
  "A tunnel needs Cloudflare's program cloudflared, and there is none on the PATH. Install it, open a new terminal and try again, or use `npm start lan`.";

function runCloudflared(config: Config): ChildProcess {
  // The rules in a user's own configuration would take the place of --url, so it is given another file.
  const file = join(config.MILLINER_DATA, "cloudflared.yml");
  mkdirSync(config.MILLINER_DATA, { recursive: true });
  writeFileSync(file, "no-autoupdate: true\n");
  const env = { ...process.env };
  for (const name of Object.keys(env)) if (name.startsWith("TUNNEL_")) delete env[name];
  // Unless the protocol is named, some releases use only UDP, which many schools block.
  const flags = ["--config", file, "--protocol", "auto", "--url", localUrl(config)];
  return spawn("cloudflared", ["tunnel", ...flags], { env, stdio: ["ignore", "ignore", "pipe"] });
}

/** Resolves once the tunnel is connected. The log is read to its end, since a full pipe would stop the program. */
function urlOf(cloudflared: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let url: string | undefined;
    let complaint = "";
    const giveUp = (why: string): void => {
      clearTimeout(deadline);
      cloudflared.kill("SIGKILL");
      reject(new UserFault(complaint ? `${why} It said: ${complaint}` : why));
    };
    const deadline = setTimeout(
      giveUp,
      connectWithinMs,
      "cloudflared did not connect within a minute. This network may block it: it needs to reach Cloudflare on port 7844.",
    );
    createInterface({ input: cloudflared.stderr as NodeJS.ReadableStream }).on("line", (line) => {
      url ??= urlRow.exec(line)?.[1];
      if (line.trim() && !/^\S+ INF /.test(line)) complaint = line.slice(0, 300);
      if (!url || !connectedLine.test(line)) return;
      clearTimeout(deadline);
      resolve(url);
    });
    cloudflared.on("error", ({ code }: NodeJS.ErrnoException) =>
      giveUp(code === "ENOENT" ? notInstalled : `cloudflared could not be run (${code}).`),
    );
    cloudflared.on("close", () => giveUp("cloudflared stopped before it had a tunnel."));
  });
}

/**
 * Keeps `tunnel.url` true for as long as this process runs. If cloudflared stops, it is run again,
 * and is then given another address.
 */
export class Tunnel {
  private cloudflared?: ChildProcess;
  private closed = false;

  constructor(
    private readonly config: Config,
    private readonly tunnel: NonNullable<Reach["tunnel"]>,
  ) {
    process.once("exit", () => this.close());
  }

  async open(): Promise<void> {
    this.cloudflared = runCloudflared(this.config);
    this.tunnel.url = await urlOf(this.cloudflared);
    this.cloudflared.once("close", () => {
      this.tunnel.url = undefined;
      this.reopen("cloudflared has stopped, so the tunnel's address is gone.", firstRetryMs);
    });
  }

  /** Asked politely, cloudflared would keep the address open for another half minute. */
  close(): void {
    this.closed = true;
    this.cloudflared?.kill("SIGKILL");
  }

  private reopen(why: string, afterMs: number): void {
    if (this.closed) return;
    console.error(`${why} Asking for another tunnel…`);
    setTimeout(async () => {
      if (this.closed) return;
      try {
        await this.open();
        console.log(`The new address is ${this.tunnel.url}. Show people the new link or QR code.`);
      } catch (error) {
        this.reopen((error as Error).message, Math.min(2 * afterMs, longestRetryMs));
      }
    }, afterMs);
  }
}
