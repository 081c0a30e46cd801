-- AlterTable
ALTER TABLE "acts" ADD COLUMN     "roomId" TEXT,
ALTER COLUMN "studyId" DROP NOT NULL;

-- CreateIndex
CREATE INDEX "acts_roomId_idx" ON "acts"("roomId");

-- AddForeignKey
ALTER TABLE "acts" ADD CONSTRAINT "acts_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;
