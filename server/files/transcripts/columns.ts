import type { TimeForm, UploadChoices, UploadTable } from "@/core/contract/upload";
import type { Grid } from "@/server/files/grid";
import { cellOf, columnKey, columnOf, type Layout } from "@/server/files/spreadsheet";

const titles = (list: string): string[] => list.split(/\s+/);

const ids = "speakerid authorid senderid userid participantcode participantid playerid";

const fields = {
  speaker: titles(`speaker speakernickname speakername author authorname sender sendername from
    user username nickname participant player playername name who ${ids}`),
  speakerId: titles(ids),
  time: titles(`elapsedsec t seconds sec elapsed time timestamp timeutc datetime createdat sentat
    postedat ts start starttime timestampstart elapsedms timems timestampms date`),
  text: titles("text message content body utterance post msg comment"),
  discussion: titles(`discussionid discussion conversationid conversationnum conversation`),
  role: ["role"],
  topic: ["topic", "question"],
};

export type TranscriptField = keyof typeof fields;
export type TranscriptTable = UploadTable<TranscriptField>;

const naming = (things: string): RegExp =>
  new RegExp(`^(?:participant)?(?:${things})(?:id|no|num|number|code|name|idinsubsession)?$`);
/** Numbers of groups start again in each of these. */
const sitting = naming("session|batch");
const grouping = naming(
  "discussion|conversation|room|chatroom|chat(?=.)|channel|group|team|dyad|pair|game|meeting|round|stage",
);

/** Caps the columns that are compared, since each is read down every row and a header can have thousands. */
const mostCompared = 20;

/** Every column that tells groups apart, so that two groups are never read as one discussion. */
function discussionColumns([named]: number[], { header, rows }: Grid): number[] {
  const matching = (pattern: RegExp): number[] =>
    header
      .flatMap((title, index) => (pattern.test(columnKey(title)) ? index : []))
      .slice(0, mostCompared);
  const varies = (index: number): boolean =>
    new Set(rows.map((row) => cellOf(row, [index]))).size > 1;
  const sittings = matching(sitting).filter(varies);
  return [...sittings, ...(named === undefined ? matching(grouping).filter(varies) : [named])];
}

/** A time of day is read together with its date, if that has a column of its own. */
function timeColumns(time: number[], { header, rows }: Grid): number[] {
  const date = columnOf(header, ["date"]);
  const ofDay = /^\d\d?:[\d:.,]+\s?(?:[ap]\.?m\.?)?$/i;
  const apart = date >= 0 && date !== time[0] && rows.every((row) => ofDay.test(cellOf(row, time)));
  return apart ? [date, ...time] : time;
}

export function transcriptLayout({ secondsApart }: UploadChoices): Layout<TranscriptField> {
  return {
    fields,
    needs: secondsApart ? [["speaker"], ["text"]] : [["speaker"], ["time"], ["text"]],
    wanted: `columns named speaker${secondsApart ? "" : ", time"} and text`,
    refine: ({ discussion, time }, grid) => ({
      discussion: discussionColumns(discussion, grid),
      time: timeColumns(time, grid),
    }),
  };
}

/** The unit of plain numbers, where the header gives one. */
export function impliedUnit({ header, columns }: TranscriptTable): TimeForm | undefined {
  const title = columnKey(header[columns.time[0] ?? -1] ?? "");
  if (/(?:ms|millis|milliseconds)$/.test(title)) return "milliseconds";
  // Our own export names its column so, and never separates thousands.
  if (title === "elapsedsec") return "seconds";
  if (/(?:min|mins|minutes)$/.test(title)) return "minutes";
  // These are team_comm_tools' columns, and that library reads a number as milliseconds.
  const teamCommTools = title.startsWith("timestamp") && columnOf(header, ["speakernickname"]) >= 0;
  return teamCommTools ? "milliseconds" : undefined;
}
