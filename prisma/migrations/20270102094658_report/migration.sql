-- CreateTable
CREATE TABLE "citation_corrections" (
    "roomId" TEXT NOT NULL,
    "postSeq" INTEGER NOT NULL,
    "codeHash" TEXT NOT NULL,
    "applies" BOOLEAN NOT NULL,

    CONSTRAINT "citation_corrections_pkey" PRIMARY KEY ("roomId","postSeq","codeHash")
);

-- CreateTable
CREATE TABLE "option_placements" (
    "roomId" TEXT NOT NULL,
    "item" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "setId" TEXT NOT NULL,

    CONSTRAINT "option_placements_pkey" PRIMARY KEY ("roomId","item","source")
);

-- CreateTable
CREATE TABLE "report_findings" (
    "studyId" TEXT NOT NULL,
    "questionHash" TEXT NOT NULL,
    "read" JSONB NOT NULL,
    "claims" JSONB NOT NULL,

    CONSTRAINT "report_findings_pkey" PRIMARY KEY ("studyId","questionHash")
);

-- CreateTable
CREATE TABLE "report_shares" (
    "studyId" TEXT NOT NULL,
    "token" TEXT NOT NULL,

    CONSTRAINT "report_shares_pkey" PRIMARY KEY ("studyId")
);

-- CreateIndex
CREATE UNIQUE INDEX "report_shares_token_key" ON "report_shares"("token");

-- AddForeignKey
ALTER TABLE "citation_corrections" ADD CONSTRAINT "citation_corrections_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "option_placements" ADD CONSTRAINT "option_placements_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "report_findings" ADD CONSTRAINT "report_findings_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "report_shares" ADD CONSTRAINT "report_shares_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;
