/** A fault in how Milliner was set up or called. Its message is the one line that the user sees. */
export class UserFault extends Error {}
