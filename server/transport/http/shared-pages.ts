import type { IncomingMessage } from "node:http";
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { newToken } from "@/server/platform/tokens";

/** A page as Next drew it once, with the two secrets in it that no two visitors may share. */
interface Drawn {
  status: number;
  html: string;
  nonce?: string;
  ticket?: string;
}

/** How long a drawing can outlive a change to its study, on whichever node that was made. */
const keptMs = 1_000;

const nonceIn = (policy: unknown): string | undefined =>
  /'nonce-([^']+)'/.exec(String(policy))?.[1];

async function draw(url: string): Promise<Drawn> {
  const response = await fetch(url, {
    headers: { "accept-encoding": "identity" },
    // Everyone who asks meanwhile waits for this one request.
    signal: AbortSignal.timeout(30_000),
  });
  const html = await response.text();
  return {
    status: response.status,
    html,
    nonce: nonceIn(response.headers.get("content-security-policy")),
    ticket: /name="ticket" value="(\w+)"/.exec(html)?.[1],
  };
}

/** Pages that are the same for everyone. Next draws each once a second at most, however many ask. */
export class SharedPages {
  private readonly kept = new LRUCache<string, Drawn>({
    max: 200,
    ttl: keptMs,
    // Otherwise a page that is pushed out while it is being drawn would fail for those who wait.
    ignoreFetchAbort: true,
    fetchMethod: (path) => draw(this.ownUrl + path),
  });

  /** A thousand who waited for one drawing would otherwise get it in one stretch, which live rooms would wait out. */
  private readonly fewAtATime = new PQueue({ concurrency: 16 });

  constructor(private readonly ownUrl: string) {}

  /** The page at this path for one visitor, with a new ticket, and with the nonce of their security policy. */
  async page(
    path: string,
    { headers }: IncomingMessage,
  ): Promise<{ status: number; html: string }> {
    let { status, html, nonce, ticket } = await this.kept.forceFetch(path);
    await this.fewAtATime.add(() => setImmediate());
    if (nonce) html = html.replaceAll(nonce, nonceIn(headers["content-security-policy"]) ?? "");
    if (ticket) html = html.replaceAll(ticket, newToken());
    return { status, html };
  }
}
