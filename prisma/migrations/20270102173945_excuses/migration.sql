-- AlterTable
ALTER TABLE "groups" ADD COLUMN     "holds" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "participants" ADD COLUMN     "excuses" JSONB NOT NULL DEFAULT '[]';

-- CreateTable
CREATE TABLE "study_ticks" (
    "studyId" TEXT NOT NULL,
    "dueAt" TIMESTAMPTZ,
    "heldUntil" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "study_ticks_pkey" PRIMARY KEY ("studyId")
);

-- CreateIndex
CREATE INDEX "study_ticks_dueAt_idx" ON "study_ticks"("dueAt");

-- AddForeignKey
ALTER TABLE "study_ticks" ADD CONSTRAINT "study_ticks_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- An outage that is still going on becomes an excuse for each person whom it cut off, and ends for the others.
UPDATE "participants" SET "excuses" = jsonb_build_array(jsonb_build_object(
    'from', "outages"->-1->'from', 'to', ("outages"->-1->>'from')::bigint + 1800000, 'why', 'cut-off'))
FROM "studies"
WHERE "studies"."id" = "studyId" AND "participants"."status" = 'active'
  AND "outages"->-1->'to' = 'null' AND "outages"->-1->'lost' ? "participants"."id";

UPDATE "studies" SET "outages" = jsonb_set("outages", '{-1}', jsonb_build_object(
    'from', "outages"->-1->'from',
    'to', least(("outages"->-1->>'from')::bigint + 1800000, (extract(epoch FROM now()) * 1000)::bigint)))
WHERE "outages"->-1->'to' = 'null';
