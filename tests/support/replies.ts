// Stand-ins for a model. Each takes { system, user, schema } and gives the reply's content.

let count = 0;

/** Words that no earlier reply has used, so that the rule against repeats is not what stops them. */
export const fresh = (words = 5) => Array.from({ length: words }, () => `word${++count}`).join(" ");

export const reading = (fields = {}) => ({
  summary: "Private reading.",
  positions: [],
  open: [],
  ...fields,
});

export function hatReply(fields = {}) {
  const silent = {
    reading: reading(),
    urgency: "ordinary",
    note: "Private reasoning.",
    options: [],
    group: "exploring",
    agreedOn: [],
  };
  return {
    ...silent,
    hat: "green",
    move: "compare",
    text: `${fresh()}?`,
    cites: [],
    idea: null,
    ...fields,
  };
}

export function koalaReply(fields = {}) {
  const weighed = {
    source: "Otter",
    target: "all",
    evaluation: "Useful.",
    value: 80,
    decision: "submit",
  };
  return {
    ...weighed,
    move: "comment",
    reply: `${fresh()}.`,
    reaction: null,
    idea: null,
    cites: [],
    ...fields,
  };
}

/** Always wants to speak, in whichever form is asked for, and asks for ideas whenever it may. */
export function eager({ schema, user }) {
  const fields = schema?.properties ?? {};
  if (fields.hat) {
    const offered = fields.move.enum;
    const move = ["answer", "invite-ideas", "offer-idea", "compare", "go-round"].find((each) =>
      offered.includes(each),
    );
    return hatReply({ move: move ?? "pass" });
  }
  if (fields.standing) {
    const posts = [Number(/"post":(\d+)/.exec(user)?.[1])];
    return { standing: { text: fresh(), posts }, open: [] };
  }
  if (fields.decision) return koalaReply();
  if (fields.confidence) return { topic: "A topic", intent: "An intent", confidence: 9 };
  if (fields.ready) return { ready: true };
  return schema ? { text: `${fresh()}.`, nominate: null, cites: [] } : `${fresh()}.`;
}

/** Finds everything urgent. */
export const alarmed = (request) => ({ ...eager(request), urgency: "urgent" });

/** Finds the post with this marker most urgent, until it sees its own answer to it. It is otherwise like `usual`. */
export const noticing = (marker, usual) => (request) => {
  const transcript = request.user
    .split("\n")
    .filter((line) => line.startsWith('{"post"'))
    .join();
  const due =
    request.schema?.properties.hat &&
    transcript.includes(marker) &&
    !transcript.includes("Noticed");
  return due
    ? hatReply({ urgency: "urgent", move: "bring-back", text: "Noticed?" })
    : usual(request);
};

/** Asks for ideas whether or not that move is offered. */
export const stubborn = () => hatReply({ move: "invite-ideas" });
export const rambling = () => hatReply({ text: `${fresh(60)}. ${fresh(70)}.` });
export const repetitive = () => hatReply({ text: "What do the rest of you think about that?" });
export const content = () => "Good";
