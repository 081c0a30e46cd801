-- CreateTable
CREATE TABLE "addresses" (
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "sealedSecret" TEXT NOT NULL,

    CONSTRAINT "addresses_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "intervention_labels" (
    "roomId" TEXT NOT NULL,
    "postSeq" INTEGER NOT NULL,
    "accountId" TEXT NOT NULL,
    "effect" TEXT NOT NULL,
    "timing" TEXT NOT NULL,
    "labelledAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "intervention_labels_pkey" PRIMARY KEY ("roomId","postSeq","accountId")
);

-- AddForeignKey
ALTER TABLE "intervention_labels" ADD CONSTRAINT "intervention_labels_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "intervention_labels" ADD CONSTRAINT "intervention_labels_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
