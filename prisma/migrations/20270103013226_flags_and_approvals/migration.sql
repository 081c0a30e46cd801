-- AlterTable
ALTER TABLE "last_round_choices" ADD COLUMN     "leftOff" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "studies" ADD COLUMN     "letsWordsThrough" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "flags" (
    "id" TEXT NOT NULL,
    "roomId" TEXT,
    "seq" INTEGER,
    "identityId" TEXT,
    "source" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'open',
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "flags_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "approvals" (
    "roomId" TEXT NOT NULL,
    "item" TEXT NOT NULL,

    CONSTRAINT "approvals_pkey" PRIMARY KEY ("roomId","item")
);

-- CreateIndex
CREATE UNIQUE INDEX "flags_identityId_key" ON "flags"("identityId");

-- CreateIndex
CREATE INDEX "flags_status_idx" ON "flags"("status");

-- CreateIndex
CREATE UNIQUE INDEX "flags_roomId_seq_key" ON "flags"("roomId", "seq");

-- AddForeignKey
ALTER TABLE "flags" ADD CONSTRAINT "flags_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "flags" ADD CONSTRAINT "flags_identityId_fkey" FOREIGN KEY ("identityId") REFERENCES "identities"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "approvals" ADD CONSTRAINT "approvals_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A report that is shared already, or a last round that is under way, goes on showing what it showed.
UPDATE "studies" SET "letsWordsThrough" = true
WHERE "id" IN (SELECT "studyId" FROM "report_shares" UNION SELECT "studyId" FROM "last_rounds");
