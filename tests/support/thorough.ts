/** `npm run test:thorough` sets this. It adds what would take `npm test` past ten minutes on two cores. */
export const thorough =
  Boolean(process.env.THOROUGH) || process.env.npm_lifecycle_event === "test:thorough";
