import { z } from "zod";
import { oneLine, storable } from "@/core/basics/text";
import { type Draft, silence } from "@/server/facilitation/toolkit/draft";
import type { Turn } from "@/server/facilitation/toolkit/facilitator";
import { moment, roomPrompt } from "@/server/facilitation/toolkit/prompt";
import { realCitations } from "@/server/facilitation/toolkit/reading";
import { summaryLines } from "@/server/facilitation/toolkit/summary";
import { closingPrompt } from "./prompts";
import { readingOf } from "./reading";
import { closingLine } from "./script";

const point = z.object({ text: z.string(), posts: z.array(z.number()).catch([]) });
const reply = z.object({
  standing: point,
  open: z.array(point).catch([]),
});

/** Code states the decision, and drops any point of the model's that rests on no real post. */
export async function closingTurn(turn: Turn): Promise<Draft> {
  const { room, language } = turn;
  const facts = [
    ...moment(turn),
    ...summaryLines(room, readingOf(turn).summary),
    room.decision
      ? `The group has decided: ${JSON.stringify(closingLine(room, language))}`
      : "Nothing was decided with the buttons, so go by what people said.",
  ];
  const said = await turn.askJson(
    { prompt: roomPrompt(turn, closingPrompt, facts), maxTokens: 400 },
    reply,
  );
  if (!said) return silence("model");

  const points = Object.entries({ standing: said.standing, open: said.open[0] }).flatMap(
    ([name, given]) => {
      const text = oneLine(storable(given?.text.trim() ?? ""));
      const posts = realCitations(room, given?.posts ?? []).slice(-2);
      return text && text.length <= 500 && posts.length > 0 ? { name, text, posts } : [];
    },
  );
  if (points.length === 0) return silence("model");
  const cites = [...new Set(points.flatMap(({ posts }) => posts))];
  const lines = points.map(({ name, text, posts }) => {
    const numbers = posts.map((seq) => cites.indexOf(seq) + 1).join(", ");
    return `**${language.say(`summary.${name}`)}** ${text} [${numbers}]`;
  });
  const text = [...(room.decision ? [closingLine(room, language)] : []), ...lines].join("\n\n");
  return { type: "post", engine: "model", agent: "blue", move: "close", text, marks: { cites } };
}
