/**
 * V8's settings for a process that lives for seconds. Left alone, it spends half of a server's start on
 * optimising the embedded database's WebAssembly, for a long life that a test never gives it.
 */
export const shortLived = [
  "--liftoff-only",
  "--single-threaded-gc",
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
];
