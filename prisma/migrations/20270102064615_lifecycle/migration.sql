-- AlterTable
ALTER TABLE "calls" ADD COLUMN     "byResearcher" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "participants" ADD COLUMN     "leftBehind" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "pseudonym" TEXT,
ADD COLUMN     "seatedIn" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "visits" JSONB NOT NULL DEFAULT '[]',
ADD COLUMN     "waitedMs" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "studies" ADD COLUMN     "outages" JSONB NOT NULL DEFAULT '[]';

-- CreateTable
CREATE TABLE "ledger" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "participantId" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "cents" INTEGER NOT NULL,
    "payee" TEXT,
    "batchId" TEXT,
    "settledAt" TIMESTAMP(3),

    CONSTRAINT "ledger_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "pay_batches" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'open',
    "people" INTEGER NOT NULL,
    "cents" INTEGER NOT NULL,
    "quoteId" TEXT,
    "quoteCents" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "sentAt" TIMESTAMP(3),

    CONSTRAINT "pay_batches_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "prolific_links" (
    "studyId" TEXT NOT NULL,
    "sealedToken" TEXT NOT NULL,
    "remoteId" TEXT,

    CONSTRAINT "prolific_links_pkey" PRIMARY KEY ("studyId")
);

-- CreateIndex
CREATE INDEX "ledger_studyId_idx" ON "ledger"("studyId");

-- CreateIndex
CREATE INDEX "ledger_participantId_idx" ON "ledger"("participantId");

-- CreateIndex
CREATE INDEX "ledger_batchId_idx" ON "ledger"("batchId");

-- CreateIndex
CREATE UNIQUE INDEX "pay_batches_studyId_number_key" ON "pay_batches"("studyId", "number");

-- AddForeignKey
ALTER TABLE "ledger" ADD CONSTRAINT "ledger_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ledger" ADD CONSTRAINT "ledger_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "participants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ledger" ADD CONSTRAINT "ledger_batchId_fkey" FOREIGN KEY ("batchId") REFERENCES "pay_batches"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "pay_batches" ADD CONSTRAINT "pay_batches_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "prolific_links" ADD CONSTRAINT "prolific_links_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Until now a wait ran from reaching the lobby, or its opening, until the person was last seen there.
-- It becomes one visit. For those who are no longer waiting, its length is also written down.
UPDATE "participants" p SET
  "visits" = jsonb_build_array(jsonb_build_array(
    round(extract(epoch FROM p."lobbyAt") * 1000), round(extract(epoch FROM p."seenAt") * 1000))),
  "waitedMs" = CASE WHEN p."status" = 'active' AND p."groupId" IS NULL THEN 0 ELSE greatest(0, round(1000 * (
    extract(epoch FROM p."seenAt") - greatest(
      extract(epoch FROM p."lobbyAt"), extract(epoch FROM (s."design" #>> '{lobby,opensAt}')::timestamptz))))) END
FROM "studies" s WHERE s."id" = p."studyId" AND p."seenAt" IS NOT NULL;

ALTER TABLE "participants" DROP COLUMN "seenAt";

-- Nothing recorded when people in a group were last there, so nobody's absence counts until now.
UPDATE "participants" SET "movedAt" = greatest("movedAt", now() AT TIME ZONE 'UTC') WHERE "status" = 'active';

UPDATE "participants" p SET "seatedIn" = seat."round", "pseudonym" = seat."name"
FROM (
  SELECT DISTINCT ON (1) e."data" ->> 'seat' AS "id", r."round", e."data" ->> 'name' AS "name"
  FROM "room_events" e JOIN "rooms" r ON r."id" = e."roomId"
  WHERE e."type" = 'joined' AND r."studyId" IS NOT NULL ORDER BY 1, r."round" DESC
) seat WHERE seat."id" = p."id";

INSERT INTO "ledger" ("id", "studyId", "participantId", "reason", "cents")
SELECT * FROM (
  SELECT p."id", p."studyId", p."id" AS "participantId", 'waiting' AS "reason",
    round((p."waitedMs" * (s."design" #>> '{recruit,waitPayPerHour}')::float / 36000)::numeric)::int AS "cents"
  FROM "participants" p JOIN "studies" s ON s."id" = p."studyId" JOIN "identities" i ON i."participantId" = p."id"
  WHERE s."design" #>> '{recruit,source}' = 'prolific' AND NOT s."simulated"
) owed WHERE "cents" > 0;

-- A bonus file that was downloaded may have been paid. Everyone in the last one goes into a first
-- batch, so that the next does not repeat them. The researcher can void it if it never was paid.
INSERT INTO "pay_batches" ("id", "studyId", "number", "people", "cents", "createdAt")
SELECT l."studyId", l."studyId", 1, count(*), sum(l."cents"), file."at"
FROM "ledger" l JOIN "participants" p ON p."id" = l."participantId" JOIN (
  SELECT "studyId", max("at") AS "at" FROM "acts" WHERE "what" = 'Downloaded the bonus file' GROUP BY 1
) file ON file."studyId" = l."studyId" AND p."endedAt" <= file."at"
GROUP BY l."studyId", file."at";

UPDATE "ledger" l SET "batchId" = b."id" FROM "pay_batches" b, "participants" p
WHERE b."studyId" = l."studyId" AND p."id" = l."participantId" AND p."endedAt" <= b."createdAt";
