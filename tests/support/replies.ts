// Stand-ins for a model. Each takes { system, user, schema } and gives the reply's content.

let count = 0;

/** Words that no earlier reply has used, so that the rule against repeats is not what stops them. */
export const fresh = (words = 5) => Array.from({ length: words }, () => `word${++count}`).join(" ");

export function hatReply(fields = {}) {
  const silent = { note: "Private reasoning.", options: [], group: "exploring", agreedOn: [] };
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
export function eager({ schema }) {
  const fields = schema?.properties ?? {};
  if (fields.hat) {
    const offered = fields.move.enum;
    const move = ["answer", "invite-ideas", "offer-idea", "compare"].find((each) =>
      offered.includes(each),
    );
    return hatReply({ move: move ?? "pass" });
  }
  if (fields.decision) return koalaReply();
  if (fields.confidence) return { topic: "A topic", intent: "An intent", confidence: 9 };
  if (fields.ready) return { ready: true };
  return schema ? { text: `${fresh()}.`, nominate: null, cites: [] } : `${fresh()}.`;
}

/** Asks for ideas whether or not that move is offered. */
export const stubborn = () => hatReply({ move: "invite-ideas" });
export const rambling = () => hatReply({ text: `${fresh(60)}. ${fresh(70)}.` });
export const repetitive = () => hatReply({ text: "What do the rest of you think about that?" });
export const content = () => "Good";
