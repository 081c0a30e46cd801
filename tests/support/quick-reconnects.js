// Loaded into a server with --import. Socket.IO's adapter waits one to three seconds before it
// reconnects, so fifty losses would take minutes. Only that wait is shortened.
const wait = globalThis.setTimeout;
globalThis.setTimeout = (work, ms, ...rest) =>
  wait(work, String(work).includes("initClient") ? ms / 50 : ms, ...rest);
