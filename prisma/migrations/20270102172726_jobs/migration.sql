-- AlterTable
ALTER TABLE "pictures" ADD COLUMN     "storedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP;

-- AlterTable
ALTER TABLE "withdrawals" ADD COLUMN     "givesUpPay" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "picture_uses" (
    "pictureId" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,

    CONSTRAINT "picture_uses_pkey" PRIMARY KEY ("pictureId","studyId")
);

-- CreateTable
CREATE TABLE "jobs" (
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "studyId" TEXT,
    "roomId" TEXT,
    "state" JSONB NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "dueAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "receipts" (
    "id" TEXT NOT NULL,
    "requestHash" TEXT NOT NULL,
    "sealed" TEXT,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "receipts_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "picture_uses_studyId_idx" ON "picture_uses"("studyId");

-- CreateIndex
CREATE INDEX "jobs_status_dueAt_idx" ON "jobs"("status", "dueAt");

-- CreateIndex
CREATE INDEX "jobs_studyId_idx" ON "jobs"("studyId");

-- CreateIndex
CREATE INDEX "jobs_roomId_idx" ON "jobs"("roomId");

-- CreateIndex
CREATE INDEX "receipts_at_idx" ON "receipts"("at");

-- AddForeignKey
ALTER TABLE "picture_uses" ADD CONSTRAINT "picture_uses_pictureId_fkey" FOREIGN KEY ("pictureId") REFERENCES "pictures"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "picture_uses" ADD CONSTRAINT "picture_uses_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "jobs" ADD CONSTRAINT "jobs_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A server that was killed during the review's Erase left the text in storage.
INSERT INTO "jobs" ("id", "kind", "studyId", "roomId", "state")
SELECT DISTINCT 'erase ' || rooms.id || ' ' || target.seq, 'erase', rooms."studyId",
    CASE WHEN rooms."studyId" IS NULL THEN rooms.id END,
    jsonb_build_object('roomId', rooms.id, 'target', target.seq)
FROM "room_events" review
JOIN "rooms" ON rooms.id = review."roomId"
JOIN "room_events" target ON target."roomId" = rooms.id AND target.seq = (review.data ->> 'target')::int
WHERE review.type = 'reviewed' AND review.data ->> 'verdict' = 'erase' AND target.text IS NOT NULL;
