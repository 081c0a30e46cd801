/** From where an address can be opened, as far as its name tells. */
export type Network = "this-computer" | "local" | "tunnel" | "internet";

const thisComputer = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const local =
  /^(?:10|192\.168|169\.254|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$|^\[f[cde]|^[^.[]+$|\.(?:local|lan|internal|home\.arpa)$/;

export function networkOf(url: string): Network {
  const host = URL.canParse(url) ? new URL(url).hostname : "";
  if (thisComputer.test(host)) return "this-computer";
  if (host.endsWith(".trycloudflare.com")) return "tunnel";
  return local.test(host) ? "local" : "internet";
}
