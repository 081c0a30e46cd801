import usual from "../../playwright.config";

/** `npm run test:browsers`. These tests need browsers that the usual run does without. */
export default { ...usual, testDir: ".", workers: 1, globalSetup: "../support/image.ts" };
