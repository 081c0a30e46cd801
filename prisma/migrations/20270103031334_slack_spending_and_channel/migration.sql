-- AlterTable
ALTER TABLE "slack_rooms" ADD COLUMN     "channelName" TEXT;

-- AlterTable
ALTER TABLE "spending" ADD COLUMN     "inSlack" BOOLEAN NOT NULL DEFAULT false;

UPDATE "spending" SET "inSlack" = true WHERE "roomId" IN (SELECT "roomId" FROM "slack_rooms");
