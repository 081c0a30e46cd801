import { comparable, escapeRegExp, words } from "@/core/basics/text";
import type { Tx } from "@/server/platform/database/database";
import type { RoomEvent } from "@/server/platform/database/generated/client";
import { json } from "@/server/platform/database/json";
import { languageOf } from "@/server/platform/language";
import { forgottenSeat } from "@/server/studies/forgotten";
import { knownOf } from "./mask-rules";
import { forget, Masker } from "./masks";
import { eraseTurns, markReview } from "./reviews";

const gap = "[…]";

/** Blanks a person's option labels and addresses, and each word of theirs that nobody else in the room used. */
function quoteRemover(own: RoomEvent[], common: string[]): (text: string) => string {
  const vocabulary = (texts: (string | null)[]): Set<string> =>
    new Set(words(texts.join("\n").toLowerCase()));
  const shared = vocabulary(common);
  const telling = (word: string): boolean =>
    !shared.has(word) && (word.length > 3 || (/[^a-z]/.test(word) && word.length > 1));
  const labels = own.flatMap(({ type, text }) => (type === "option-added" && text ? text : []));
  const masker = new Masker({ ids: [], names: [] });
  masker.onFound = (found) => labels.push(found);
  for (const { text } of own) masker.mask(text ?? "");
  const theirs = [...labels, ...[...vocabulary(own.map(({ text }) => text))].filter(telling)].sort(
    (a, b) => b.length - a.length,
  );
  if (theirs.length === 0) return (text) => text;
  // A scripted post quotes a label with its Markdown characters escaped.
  const forms = theirs.map((each) => escapeRegExp(each).replace(/\\?[_*`~<>[\]]/g, "\\\\?$&"));
  const pattern = new RegExp(
    `(?<![\\p{sc=Latin}\\d])(?:${forms.join("|")})(?![\\p{sc=Latin}\\d])`,
    "giu",
  );
  return (text) => text.replace(pattern, gap);
}

async function eraseFromRoom(
  tx: Tx,
  roomId: string,
  seat: string,
  withoutIdentity: (text: string) => string,
): Promise<string[]> {
  // The new epoch turns away any append that was decided on the old text, and resets every browser.
  const { question } = await tx.room.update({
    where: { id: roomId },
    data: { epoch: { increment: 1 } },
  });
  const events = await tx.roomEvent.findMany({
    where: { roomId, OR: [{ text: { not: null } }, { seq: 1 }] },
    orderBy: { seq: "asc" },
  });
  const data = (event: RoomEvent) =>
    event.data as { raisedBy?: string; voice?: { engine: string }; setup?: { language: string } };
  const own = events.filter((event) => event.by === seat || data(event).raisedBy === seat);
  const language = languageOf(data(events[0] as RoomEvent).setup?.language ?? "en");
  const byOthers = events.filter(
    (event) => event.type === "posted" && !data(event).voice && event.by !== seat,
  );
  const common = [
    question,
    JSON.stringify(language.catalogue.facilitator),
    ...language.catalogue.pseudonyms,
    ...byOthers.map(({ text }) => text ?? ""),
  ];
  const withoutQuotes = quoteRemover(own, common);
  const from = own[0]?.seq ?? Infinity;

  await tx.roomEvent.updateMany({
    where: { roomId, seq: { in: own.map(({ seq }) => seq) } },
    data: { text: null },
  });
  const tainted = own.map(({ seq }) => seq);
  for (const event of events) {
    if (own.includes(event) || event.text === null) continue;
    const { seq, by } = event;
    const mayQuote =
      seq > from &&
      (by === "facilitator" || Boolean(data(event).voice) || event.type === "option-added");
    const text = withoutIdentity(mayQuote ? withoutQuotes(event.text) : event.text);
    if (text !== event.text)
      await tx.roomEvent.updateMany({ where: { roomId, seq }, data: { text } });
    const freelyWritten = ["model", "human"].includes(data(event).voice?.engine ?? "");
    if (mayQuote && event.type === "posted" && (freelyWritten || text !== event.text)) {
      tainted.push(seq);
      await markReview(tx, roomId, seq, false);
    }
  }
  for (const { id, label, postSeq } of await tx.idea.findMany({ where: { roomId } })) {
    await tx.idea.updateMany({
      where: { id },
      data: { label: tainted.includes(postSeq) ? "" : withoutIdentity(withoutQuotes(label)) },
    });
  }
  const named = events.find(({ text }) => text && withoutIdentity(text) !== text)?.seq ?? Infinity;
  await eraseTurns(tx, roomId, Math.min(from, named, 2 ** 31 - 1));
  return own.map(({ text }) => text ?? "");
}

/** Erases what a participant wrote, answered and was known by. Resolves to the rooms that changed. */
export async function erase(tx: Tx, participantId: string): Promise<string[]> {
  const where = { participantId };
  const person = await tx.participant.findUniqueOrThrow({
    where: { id: participantId },
    include: { identity: true, responses: true },
  });
  const { studyId, groupId, identity } = person;
  const known = knownOf(identity ? [identity] : []);
  // Part of a name may be an ordinary word, so in other people's text only exports mask it.
  const wholeNames = known.names.filter((name) => name.includes(" "));
  const withoutIdentity = new Masker({ ids: known.ids, names: [], added: wholeNames }, "known")
    .mask;
  const seat = identity?.name ? [forgottenSeat(studyId, identity.name)] : [];
  await tx.forgotten.createMany({
    data: [...forget(studyId, known), ...seat],
    skipDuplicates: true,
  });
  const rooms = groupId
    ? await tx.room.findMany({ where: { groupId }, select: { id: true }, orderBy: { id: "asc" } })
    : [];
  const written = [JSON.stringify([person.responses.map(({ answers }) => answers), identity])];
  for (const { id } of rooms)
    written.push(...(await eraseFromRoom(tx, id, participantId, withoutIdentity)));

  await tx.response.deleteMany({ where });
  await tx.call.deleteMany({ where });
  await tx.identity.deleteMany({ where });
  const others =
    identity && groupId ? await tx.response.findMany({ where: { participant: { groupId } } }) : [];
  for (const { participantId: other, step, answers } of others) {
    const entries = Object.entries(answers as object).map(([name, answer]) => [
      name,
      typeof answer === "string" ? withoutIdentity(answer) : answer,
    ]);
    await tx.response.updateMany({
      where: { participantId: other, step },
      data: { answers: json(Object.fromEntries(entries)) },
    });
  }

  const everything = comparable(written.join("\n"));
  for (const { id, text, keep } of await tx.maskRule.findMany({ where: { studyId } })) {
    if (!everything.includes(comparable(text))) continue;
    const [{ needed = false } = {}] = await tx.$queryRaw<{ needed: boolean }[]>`
      SELECT EXISTS (SELECT 1 FROM room_events e JOIN rooms r ON r.id = e."roomId" WHERE r."studyId" = ${studyId} AND strpos(lower(e.text), lower(${text})) > 0)
        OR EXISTS (SELECT 1 FROM responses a JOIN participants p ON p.id = a."participantId" WHERE p."studyId" = ${studyId} AND strpos(lower(a.answers::text), lower(${text})) > 0) AS needed`;
    if (keep || !needed) await tx.maskRule.deleteMany({ where: { id } });
  }
  await tx.withdrawal.createMany({ data: where, skipDuplicates: true });
  return rooms.map(({ id }) => id);
}
