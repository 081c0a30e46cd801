import { z } from "zod";
import { oneLine, storable } from "@/core/basics/text";
import type { Draft, Turn } from "@/server/facilitation/toolkit/facilitator";
import { moment, roomPrompt } from "@/server/facilitation/toolkit/prompt";
import { realCitations } from "@/server/facilitation/toolkit/reading";
import { summaryLines } from "@/server/facilitation/toolkit/summary";
import { closingPrompt } from "./prompts";
import { readingOf } from "./reading";
import { closingLine } from "./script";

const point = z.object({ text: z.string(), posts: z.array(z.number()).catch([]) });
const reply = z.object({
  standing: point,
  reasons: z.array(point).catch([]),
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
  if (!said) return { engine: "model" };

  const sourced = (points: z.infer<typeof point>[], most: number): z.infer<typeof point>[] =>
    points
      .map(({ text, posts }) => ({
        text: text.trim(),
        posts: realCitations(room, posts).slice(-2),
      }))
      .filter(({ text, posts }) => text && text.length <= 500 && posts.length > 0)
      .slice(0, most);
  const parts = {
    standing: sourced([said.standing], 1),
    reasons: sourced(said.reasons, 1),
    open: sourced(said.open, 1),
  };
  const cites = [
    ...new Set(Object.values(parts).flatMap((points) => points.flatMap(({ posts }) => posts))),
  ];
  if (cites.length === 0) return { engine: "model" };
  const sections = Object.entries(parts).flatMap(([name, points]) => {
    const lines = points.map(
      ({ text, posts }) =>
        `${oneLine(storable(text))} [${posts.map((seq) => cites.indexOf(seq) + 1).join(", ")}]`,
    );
    const body = lines.length === 1 ? ` ${lines[0]}` : lines.map((line) => `\n- ${line}`).join("");
    return lines.length > 0 ? `**${language.say(`summary.${name}`)}**${body}` : [];
  });
  const text = [closingLine(room, language), ...sections, language.say("summary.byAi")].join(
    "\n\n",
  );
  return { engine: "model", agent: "blue", move: "close", text, cites };
}
