/** From where an address can be opened, as far as its name tells. */
export type Network = "this-computer" | "local" | "tunnel" | "internet";

const thisComputer = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
/** A number, or a name that no registry gives out. Some campuses give their laptops public numbers, so any counts. */
const local = /^[\d.]+$|^[^.]+$|\.(?:local|lan|internal|home\.arpa)$/;

export function networkOf(url: string): Network {
  const [, host = ""] = /^\w+:\/\/(\[[^\]]*\]|[^:/]*)/.exec(url) ?? [];
  if (thisComputer.test(host)) return "this-computer";
  if (host.endsWith(".trycloudflare.com")) return "tunnel";
  return local.test(host) ? "local" : "internet";
}
