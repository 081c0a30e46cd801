-- AlterTable
ALTER TABLE "endpoints" ADD COLUMN     "free" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "spending" (
    "id" TEXT NOT NULL,
    "studyId" TEXT,
    "roomId" TEXT,
    "purpose" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "priced" BOOLEAN NOT NULL,
    "fault" TEXT,
    "calls" INTEGER NOT NULL,
    "promptTokens" DOUBLE PRECISION NOT NULL,
    "completionTokens" DOUBLE PRECISION NOT NULL,
    "costUsd" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "spending_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "spending_studyId_idx" ON "spending"("studyId");

-- CreateIndex
CREATE INDEX "spending_roomId_idx" ON "spending"("roomId");

-- AddForeignKey
ALTER TABLE "spending" ADD CONSTRAINT "spending_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "spending" ADD CONSTRAINT "spending_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- Until now only turns were counted. Tokens that cost nothing came from a model with no prices.
INSERT INTO "spending" ("id", "studyId", "roomId", "purpose", "model", "priced", "calls", "promptTokens", "completionTokens", "costUsd")
SELECT 'turns-' || row_number() OVER (), "studyId", "roomId", 'turn', coalesce("model", 'unknown'),
    "costUsd" > 0 OR "promptTokens" = 0,
    sum(greatest(jsonb_array_length("calls"), 1)), sum("promptTokens"), sum("completionTokens"), sum("costUsd")
FROM "turns" JOIN "rooms" ON "rooms"."id" = "roomId"
WHERE "model" IS NOT NULL OR "costUsd" > 0
GROUP BY 2, 3, 5, 6;
