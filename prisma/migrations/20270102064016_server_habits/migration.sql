-- AlterTable
ALTER TABLE "endpoints" ADD COLUMN     "cacheReadPrice" DOUBLE PRECISION,
ADD COLUMN     "cacheWritePrice" DOUBLE PRECISION,
ADD COLUMN     "provider" TEXT;

-- CreateTable
CREATE TABLE "server_habits" (
    "key" TEXT NOT NULL,
    "habits" JSONB NOT NULL,

    CONSTRAINT "server_habits_pkey" PRIMARY KEY ("key")
);
