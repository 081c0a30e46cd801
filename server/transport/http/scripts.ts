import { readdir, readFile } from "node:fs/promises";
import { extname, join, sep } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type Handle, takesGzip } from "./handler";

const types: Record<string, string> = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
};

/**
 * Next compresses a script again for each browser that asks for it, which costs about as much as all else
 * that a new visitor does. Here each is compressed once and kept. Any other request goes on to Next.
 */
export async function withKeptScripts(buildFolder: string, next: Handle): Promise<Handle> {
  const folder = join(buildFolder, "static");
  const scripts = new Map<string, { file: string; type: string; body?: Promise<Buffer> }>();
  for (const name of await readdir(folder, { recursive: true })) {
    const type = types[extname(name)];
    const path = `/_next/static/${name.split(sep).map(encodeURIComponent).join("/")}`;
    if (type) scripts.set(path, { file: join(folder, name), type });
  }
  return async (request, response) => {
    const { url = "", method } = request;
    const script = scripts.get(url);
    if (!script || method !== "GET" || !takesGzip(request)) return next(request, response);
    script.body ??= readFile(script.file).then((bytes) => promisify(gzip)(bytes));
    const body = await script.body.catch((error) => {
      script.body = undefined;
      throw error;
    });
    response.writeHead(200, {
      "content-type": script.type,
      "content-encoding": "gzip",
      "content-length": body.length,
      // A script's address changes whenever its content does.
      "cache-control": "public, max-age=31536000, immutable",
      vary: "accept-encoding",
    });
    response.end(body);
  };
}
