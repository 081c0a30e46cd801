-- CreateTable
CREATE TABLE "slack_apps" (
    "id" TEXT NOT NULL,
    "sealedTokens" TEXT,
    "ownerId" TEXT NOT NULL,
    "capUsd" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "slack_apps_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "slack_rooms" (
    "roomId" TEXT NOT NULL,
    "channelId" TEXT NOT NULL,
    "shownEpoch" INTEGER NOT NULL DEFAULT 0,
    "shownHead" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "slack_rooms_pkey" PRIMARY KEY ("roomId")
);

-- CreateTable
CREATE TABLE "slack_messages" (
    "roomId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "slackId" TEXT,
    "threadId" TEXT,
    "posts" INTEGER[],
    "versionId" TEXT NOT NULL DEFAULT '',
    "byPerson" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "slack_messages_pkey" PRIMARY KEY ("roomId","id")
);

-- CreateIndex
CREATE INDEX "slack_rooms_channelId_idx" ON "slack_rooms"("channelId");

-- AddForeignKey
ALTER TABLE "slack_rooms" ADD CONSTRAINT "slack_rooms_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "slack_messages" ADD CONSTRAINT "slack_messages_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "slack_rooms"("roomId") ON DELETE CASCADE ON UPDATE CASCADE;
