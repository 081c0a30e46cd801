/** What a group can change about its AI. The panel, the schema and the prompts all read this. */
export const controlChoices = {
  mode: ["proactive", "asked"],
  frequency: ["rarely", "sometimes", "often"],
  role: ["usual", "brainstormer", "critic", "summariser", "devils-advocate"],
  pauseMinutes: [0, 2, 5, 10],
  breakSilence: [true, false],
  waitForPeople: [true, false],
  holdWhileTyping: [true, false],
  delaySec: [0, 5, 10],
  matchPace: [true, false],
  askFirst: [true, false],
  creativity: ["conventional", "balanced", "wild"],
  tone: ["neutral", "friendly", "formal"],
  enthusiasm: ["calm", "moderate", "lively"],
  length: ["short", "usual", "long"],
  format: ["prose", "lists"],
  mergeReplies: [true, false],
  placement: ["conversation", "thread"],
  foldLong: [true, false],
} as const;

export type ControlName = keyof typeof controlChoices;
export type Controls = { [Name in ControlName]: (typeof controlChoices)[Name][number] };
/** What a group can tell its AI in its own words. */
export const writtenControls = ["persona", "instructions"] as const;
export type WrittenControl = (typeof writtenControls)[number];
/** For each written control, the number of the phrase that holds its text, or zero for none. */
export type Written = Partial<Record<WrittenControl, number>>;
export type ControlChange = Partial<Controls> & Written;

export const controlAccessLevels = ["nobody", "host", "anyone", "vote"] as const;
export type ControlAccess = (typeof controlAccessLevels)[number];

export const defaultControls: Controls = {
  mode: "proactive",
  frequency: "sometimes",
  role: "usual",
  pauseMinutes: 0,
  breakSilence: true,
  waitForPeople: false,
  holdWhileTyping: true,
  delaySec: 0,
  matchPace: false,
  askFirst: false,
  creativity: "balanced",
  tone: "neutral",
  enthusiasm: "moderate",
  length: "usual",
  format: "prose",
  mergeReplies: true,
  placement: "conversation",
  foldLong: true,
};

/** Ready-made characters: each sets several controls at once. */
export const controlPersonas = {
  observer: { frequency: "rarely", length: "short", enthusiasm: "calm", waitForPeople: true },
  spark: { frequency: "often", role: "brainstormer", creativity: "wild", enthusiasm: "lively" },
  analyst: { role: "critic", creativity: "conventional", tone: "formal", format: "lists" },
} as const satisfies Record<string, ControlChange>;

export type Persona = keyof typeof controlPersonas;

/** Takes on a character, and puts whatever another character has set back to how the room began. */
export function personaChange(persona: Persona, now: Controls, atFirst: Controls): ControlChange {
  const undone = Object.values(controlPersonas)
    .flatMap((switches) => Object.entries(switches) as [ControlName, unknown][])
    .filter(([name, value]) => now[name] === value)
    .map(([name]) => [name, atFirst[name]]);
  return { ...Object.fromEntries(undone), ...controlPersonas[persona] };
}

export const proposalLastsMs = 90_000;

/** These change only the wording that a model chooses, so the rule engine has no use for them. */
export const modelOnlyControls: ControlName[] = ["creativity", "tone", "enthusiasm"];

export const foldAfterChars = 1_000;
