-- AlterTable
ALTER TABLE "participant_keys" ADD COLUMN     "unconfirmed" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "name_verdicts" (
    "studyId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "isName" BOOLEAN NOT NULL,

    CONSTRAINT "name_verdicts_pkey" PRIMARY KEY ("studyId","hash")
);

-- AddForeignKey
ALTER TABLE "name_verdicts" ADD CONSTRAINT "name_verdicts_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;
