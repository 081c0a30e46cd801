-- Without group steps, each round is one meeting.
ALTER TABLE "groups" RENAME COLUMN "round" TO "meeting";

-- AlterTable
ALTER TABLE "rooms" ADD COLUMN     "task" JSONB;

-- CreateTable
CREATE TABLE "group_results" (
    "groupId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "seats" JSONB NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "outcome" TEXT NOT NULL,
    "texts" JSONB NOT NULL DEFAULT '[]',
    "model" TEXT,

    CONSTRAINT "group_results_pkey" PRIMARY KEY ("groupId","step")
);

-- CreateTable
CREATE TABLE "pictures" (
    "id" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "pictures_pkey" PRIMARY KEY ("id")
);

-- AddForeignKey
ALTER TABLE "group_results" ADD CONSTRAINT "group_results_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "groups"("id") ON DELETE CASCADE ON UPDATE CASCADE;
