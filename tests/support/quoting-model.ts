import { serveReplies } from "./model-server";
import { hatReply, reading } from "./replies";

/** A model that repeats the latest post everywhere that a model can. */
export const serveQuotingModel = () =>
  serveReplies(({ user, schema }) => {
    if (schema.properties.ready) return { ready: true };
    if (schema.properties.texts) return { texts: [user] };
    if (schema.properties.phrases) return { phrases: ["Little Snoring", "made up", "[email]"] };
    if (schema.properties.ideas)
      return {
        ideas: JSON.parse(user).posts.map(({ post, text }) => ({ post, label: text, top: false })),
      };
    const { post, text } = JSON.parse(
      user.split("\n").findLast((line) => line.startsWith('{"post"')) ?? "{}",
    );
    if (schema.properties.standing) return { standing: { text, posts: [post] }, open: [] };
    if (!text) return { text: "Welcome." };
    return hatReply({
      reading: reading({ summary: text }),
      move: "answer",
      text: `You said: ${text}`,
      note: text,
      options: [{ label: text, post }],
    });
  });
