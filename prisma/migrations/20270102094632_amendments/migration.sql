-- AlterTable
ALTER TABLE "studies" ADD COLUMN     "rehearsalOf" TEXT;

-- CreateTable
CREATE TABLE "amendments" (
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "field" TEXT NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "hashBefore" TEXT NOT NULL,
    "hashAfter" TEXT NOT NULL,

    CONSTRAINT "amendments_pkey" PRIMARY KEY ("studyId","number")
);

-- AddForeignKey
ALTER TABLE "amendments" ADD CONSTRAINT "amendments_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;
