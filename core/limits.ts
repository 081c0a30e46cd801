/** Every limit on what people can send. `docs/reference.md` explains each. */
export const limits = {
  postChars: 4_000,
  optionChars: 200,
  reasonChars: 500,
  questionChars: 1_000,
  promptChars: 20_000,
  actsPerWindow: 50,
  framesPerWindow: 400,
  actWindowMs: 10_000,
  roomPeople: 40,
  roomOptions: 200,
  roomEvents: 50_000,
  roomMinutes: 240,
  socketFrameBytes: 1_000_000,
  uploadBytes: 5_000_000,
  designChars: 300_000,
  designDepth: 12,
} as const;
