import type { Services } from "@/server/actions/services";

/** The least that a study needs. */
export const plainDesign = {
  title: "Plain",
  consent: "Do you agree?",
  topics: ["What shall we do?"],
  conditions: [{ name: "one", facilitator: "none" }],
};

export const onProlific = {
  ...plainDesign,
  recruit: {
    source: "prolific",
    places: 10_000,
    codes: { completed: "A", noConsent: "B", screenedOut: "C", noGroup: "D" },
  },
};

/** A design with this many questions before the lobby, thirty to a page. */
export function surveyOf(questions: number): object {
  const all = Array.from({ length: questions }, (_, n) => ({
    name: `q${n}`,
    title: `Question ${n}`,
    type: "single",
    choices: ["Yes", "No"],
  }));
  const beforeLobby = Array.from({ length: Math.ceil(questions / 30) }, (_, page) => ({
    title: `Page ${page + 1}`,
    questions: all.slice(30 * page, 30 * page + 30),
  }));
  return { ...plainDesign, beforeLobby };
}

/** The id at Prolific of a study's nth person. */
export const prolificId = (n: number): string => String(n).padStart(24, "0");

/** Makes a rehearsal look like a study on Prolific in which everyone is owed something. */
export async function asIfReal({ database: { pool } }: Services, study: string): Promise<void> {
  await pool.query(
    `UPDATE studies SET simulated = false, status = 'closed', "designHash" = 'real' || id,
       design = jsonb_set(design - 'replaced', '{recruit}', design->'recruit' || $2) WHERE id = $1`,
    [study, JSON.stringify(onProlific.recruit)],
  );
  await pool.query(
    `INSERT INTO identities (id, "studyId", "participantId", "outsideId")
     SELECT id, "studyId", id, lpad((row_number() OVER ())::text, 24, '0') FROM participants WHERE "studyId" = $1`,
    [study],
  );
  await pool.query(
    `INSERT INTO ledger (id, "studyId", "participantId", reason, cents)
     SELECT id, "studyId", id, 'waiting', 25 FROM participants WHERE "studyId" = $1`,
    [study],
  );
}
