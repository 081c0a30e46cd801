import { seeded } from "@/server/platform/random";

const names = ["Otter", "Heron", "Lynx", "Badger", "Wren"];
const ideas = ["a picnic", "bowling", "the museum", "a boat trip", "a quiz night"];
const remarks = [
  (idea) => `How about ${idea}?`,
  (idea) => `I like ${idea}, because everyone can join in`,
  (idea) => `I worry that ${idea} would cost too much`,
  (idea) => `Does anyone know how long ${idea} takes?`,
  (idea) => `My vote goes to ${idea}`,
  () => "ok",
  () => "not sure yet",
];

/** One discussion a pace: how many people, how long it lasts, and the mean seconds between posts. */
const paces = {
  lively: { size: 5, durationSec: 360, meanGapSec: 5 },
  steady: { size: 4, durationSec: 600, meanGapSec: 11 },
  slow: { size: 3, durationSec: 480, meanGapSec: 18 },
  pair: { size: 2, durationSec: 300, meanGapSec: 12 },
};

/** Made-up discussions in replay's format, the same every time. Each has bursts, and one long silence. */
export function generatedRecordings() {
  return Object.entries(paces).map(([id, { size, durationSec, meanGapSec }]) => {
    const random = seeded("recording", id);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const participants = names.slice(0, size);
    const silentFrom = durationSec * (0.1 + random() * 0.4);
    const messages = [];
    for (let t = 8; t < durationSec; t += Math.ceil(-meanGapSec * Math.log(1 - random()))) {
      if (t > silentFrom && t < silentFrom + 100) continue;
      messages.push({ t, speaker: pick(participants), text: pick(remarks)(pick(ideas)) });
    }
    return {
      id,
      topic: "Where should the team go for its day out?",
      durationSec,
      participants,
      messages,
    };
  });
}
