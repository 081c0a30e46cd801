import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder of package.json, whether this code runs as source or from the bundle in `dist`. */
export const packageRoot = dirname(createRequire(import.meta.url).resolve("#package"));
