-- CreateTable
CREATE TABLE "codebooks" (
    "studyId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "codes" JSONB NOT NULL,

    CONSTRAINT "codebooks_pkey" PRIMARY KEY ("studyId")
);

-- CreateTable
CREATE TABLE "codings" (
    "roomId" TEXT NOT NULL,
    "codebookHash" TEXT NOT NULL,
    "citations" JSONB NOT NULL,

    CONSTRAINT "codings_pkey" PRIMARY KEY ("roomId")
);

-- CreateTable
CREATE TABLE "ballot_checks" (
    "roomId" TEXT NOT NULL,
    "same" BOOLEAN NOT NULL,
    "ballots" INTEGER NOT NULL,
    "source" TEXT NOT NULL,

    CONSTRAINT "ballot_checks_pkey" PRIMARY KEY ("roomId")
);

-- AddForeignKey
ALTER TABLE "codebooks" ADD CONSTRAINT "codebooks_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "codings" ADD CONSTRAINT "codings_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ballot_checks" ADD CONSTRAINT "ballot_checks_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;
