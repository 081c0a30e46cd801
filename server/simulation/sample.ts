import type { Recording } from "@/server/files/transcripts/recording";

const script: [seconds: number, speaker: string, text: string][] = [
  [8, "Otter", "Hi both. How about bowling?"],
  [21, "Heron", "Could be fun, though it gets loud"],
  [35, "Otter", "There's an alley ten minutes from the station"],
  [52, "Heron", "What about a picnic in the botanic garden?"],
  [66, "Otter", "Nice if it stays dry"],
  [80, "Heron", "There is a glasshouse we could hide in"],
  [93, "Otter", "Speaking of weather, did you see the hail on Monday"],
  [104, "Heron", "It dented my neighbour's car!"],
  [117, "Otter", "Mine was parked under a tree, luckily"],
  [190, "Lynx", "Sorry, slow typist. We could try a cooking class"],
  [204, "Otter", "Aren't those expensive?"],
  [219, "Lynx", "Facilitator, can you summarise what we have so far?"],
  [250, "Heron", "I can't spend much this month"],
  [266, "Lynx", "Fair enough. The picnic is cheapest then"],
  [283, "Otter", "I still like bowling best"],
  [330, "Heron", "My wrist isn't great for bowling, to be honest"],
  [344, "Otter", "Oh, I didn't know. Picnic is fine by me"],
  [361, "Lynx", "I can cook something for it, so I get my class after all"],
  [375, "Heron", "Perfect. Saturday?"],
  [388, "Otter", "Saturday works"],
  [397, "Lynx", "Agreed, picnic on Saturday"],
];

/** A made-up discussion with drift, a lull, a quiet person, a question and an agreement. */
export const sample: Recording = {
  id: "sample",
  topic: "Choose one activity to do together.",
  language: "en",
  durationSec: 600,
  participants: ["Otter", "Heron", "Lynx"],
  messages: script.map(([t, speaker, text]) => ({ t, speaker, text })),
};
