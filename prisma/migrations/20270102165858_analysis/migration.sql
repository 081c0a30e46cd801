-- AlterTable
ALTER TABLE "group_results" ADD COLUMN     "version" TEXT;

-- AlterTable
ALTER TABLE "identities" ADD COLUMN     "revoked" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "exclusions" (
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "groupId" TEXT,
    "participantId" TEXT,
    "reason" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "liftedAt" TIMESTAMP(3),

    CONSTRAINT "exclusions_pkey" PRIMARY KEY ("studyId","number")
);

-- AddForeignKey
ALTER TABLE "exclusions" ADD CONSTRAINT "exclusions_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;
