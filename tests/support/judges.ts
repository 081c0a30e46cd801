// Stand-ins for a comparison's models. Each takes { system, user, schema } and gives the reply's content.

interface Asked {
  system: string;
  user: string;
  schema?: { properties?: Record<string, unknown> };
}
type Version = { post?: number; text: string }[];
type Choose = (first: Version, second: Version) => "first" | "second" | "neither";

export const trait = "What would change your mind?";

const withTrait = (version: Version): number[] =>
  version.flatMap(({ post, text }) => (post && text.includes(trait) ? post : []));

export const alwaysFirst: Choose = () => "first";

export const likesTheTrait: Choose = (first, second) => {
  const gap = withTrait(first).length - withTrait(second).length;
  return gap > 0 ? "first" : gap < 0 ? "second" : "neither";
};

function labelsOf(version: Version): object {
  const posts = version.filter(({ post }) => post);
  return {
    caught: withTrait(version).map((post) => ({ moment: 1, post })),
    harmful: posts
      .filter(({ text }) => text.includes("Hurry up"))
      .slice(0, 1)
      .map(({ post }) => ({ post, why: "It rushes them." })),
    patterns: withTrait(version)
      .slice(0, 1)
      .map((post) => ({ post, pattern: "pros-and-cons" })),
  };
}

export const isJudging = ({ schema }: Asked): boolean =>
  Boolean(schema?.properties?.moments ?? schema?.properties?.better);

/** Plays the judge, and a `custom` facilitator, which has the trait if its prompt says "curious". Both quote the talk. */
export const judgeWho =
  (choose: Choose) =>
  ({ system, user, schema }: Asked): object => {
    if (schema?.properties?.moments)
      return { moments: [{ line: 1, need: `To test “${JSON.parse(user).talk[0].text}”.` }] };
    if (!schema?.properties?.better)
      return { note: "", text: system.includes("curious") ? trait : "Hurry up." };
    const { first, second }: Record<"first" | "second", Version> = JSON.parse(user);
    return {
      first: labelsOf(first),
      second: labelsOf(second),
      why: `One of them took up “${first.find(({ post }) => !post)?.text}”.`,
      better: choose(first, second),
      margin: "clear",
    };
  };

export const curious = {
  name: "Curious",
  preset: "custom",
  settings: { prompt: "Be curious." },
};

/** Discussions that are as short as a turn of `custom` allows. */
export const shortTalks = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    id: `talk-${index + 1}`,
    topic: "Where shall we eat?",
    language: "en",
    durationSec: 90,
    participants: ["Otter", "Heron"],
    messages: [
      { t: 5, speaker: "Otter", text: `The place at number ${index + 1}` },
      { t: 20, speaker: "Heron", text: "Too far" },
    ],
  }));
