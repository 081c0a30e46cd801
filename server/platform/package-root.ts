import { join } from "node:path";

/** This file lies one folder below the package's root, as source and when bundled into `dist`. */
export const packageRoot = join(import.meta.dirname, "..");
