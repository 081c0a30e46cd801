-- AlterTable
ALTER TABLE "intervention_labels" ADD COLUMN     "pattern" TEXT;

-- CreateTable
CREATE TABLE "comparisons" (
    "id" TEXT NOT NULL,
    "ownerId" TEXT,
    "studyId" TEXT,
    "shared" BOOLEAN NOT NULL DEFAULT false,
    "plan" JSONB NOT NULL,
    "capUsd" DOUBLE PRECISION NOT NULL,
    "spentUsd" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "stoppedBy" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "comparisons_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "compared_pairs" (
    "comparisonId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "roomId" TEXT,
    "recording" JSONB,
    "work" JSONB,
    "talkHash" TEXT,
    "figures" JSONB,
    "failure" TEXT,

    CONSTRAINT "compared_pairs_pkey" PRIMARY KEY ("comparisonId","number")
);

-- CreateTable
CREATE TABLE "pair_judgements" (
    "comparisonId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "accountId" TEXT NOT NULL,
    "preferred" TEXT NOT NULL,
    "labels" JSONB NOT NULL,

    CONSTRAINT "pair_judgements_pkey" PRIMARY KEY ("comparisonId","number","accountId")
);

-- CreateIndex
CREATE INDEX "comparisons_ownerId_idx" ON "comparisons"("ownerId");

-- CreateIndex
CREATE INDEX "comparisons_studyId_idx" ON "comparisons"("studyId");

-- CreateIndex
CREATE INDEX "compared_pairs_roomId_idx" ON "compared_pairs"("roomId");

-- AddForeignKey
ALTER TABLE "comparisons" ADD CONSTRAINT "comparisons_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "accounts"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "comparisons" ADD CONSTRAINT "comparisons_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "compared_pairs" ADD CONSTRAINT "compared_pairs_comparisonId_fkey" FOREIGN KEY ("comparisonId") REFERENCES "comparisons"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "compared_pairs" ADD CONSTRAINT "compared_pairs_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "pair_judgements" ADD CONSTRAINT "pair_judgements_comparisonId_number_fkey" FOREIGN KEY ("comparisonId", "number") REFERENCES "compared_pairs"("comparisonId", "number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "pair_judgements" ADD CONSTRAINT "pair_judgements_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
