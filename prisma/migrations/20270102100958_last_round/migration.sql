-- CreateTable
CREATE TABLE "last_rounds" (
    "studyId" TEXT NOT NULL,
    "open" BOOLEAN NOT NULL,

    CONSTRAINT "last_rounds_pkey" PRIMARY KEY ("studyId")
);

-- CreateTable
CREATE TABLE "last_round_choices" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "question" INTEGER NOT NULL,
    "roomId" TEXT NOT NULL,
    "reached" INTEGER NOT NULL,

    CONSTRAINT "last_round_choices_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "last_round_votes" (
    "participantId" TEXT NOT NULL,
    "question" INTEGER NOT NULL,
    "choiceId" TEXT NOT NULL,

    CONSTRAINT "last_round_votes_pkey" PRIMARY KEY ("participantId","question")
);

-- CreateIndex
CREATE INDEX "last_round_choices_studyId_idx" ON "last_round_choices"("studyId");

-- CreateIndex
CREATE INDEX "last_round_votes_choiceId_idx" ON "last_round_votes"("choiceId");

-- AddForeignKey
ALTER TABLE "last_rounds" ADD CONSTRAINT "last_rounds_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "last_round_choices" ADD CONSTRAINT "last_round_choices_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "last_rounds"("studyId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "last_round_votes" ADD CONSTRAINT "last_round_votes_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "participants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "last_round_votes" ADD CONSTRAINT "last_round_votes_choiceId_fkey" FOREIGN KEY ("choiceId") REFERENCES "last_round_choices"("id") ON DELETE CASCADE ON UPDATE CASCADE;
