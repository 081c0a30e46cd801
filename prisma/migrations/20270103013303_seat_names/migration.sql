-- CreateTable
CREATE TABLE "seat_names" (
    "roomId" TEXT NOT NULL,
    "seat" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "key" TEXT NOT NULL,

    CONSTRAINT "seat_names_pkey" PRIMARY KEY ("roomId","seat")
);

-- CreateIndex
CREATE UNIQUE INDEX "seat_names_roomId_key_key" ON "seat_names"("roomId", "key");

-- AddForeignKey
ALTER TABLE "seat_names" ADD CONSTRAINT "seat_names_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;
