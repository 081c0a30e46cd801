-- AlterTable
ALTER TABLE "flags" ADD COLUMN     "seat" TEXT;

-- CreateIndex
CREATE UNIQUE INDEX "flags_roomId_seat_key" ON "flags"("roomId", "seat");

-- AddForeignKey
ALTER TABLE "flags" ADD CONSTRAINT "flags_roomId_seat_fkey" FOREIGN KEY ("roomId", "seat") REFERENCES "seat_names"("roomId", "seat") ON DELETE CASCADE ON UPDATE CASCADE;
