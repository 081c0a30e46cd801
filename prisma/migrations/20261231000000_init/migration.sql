-- CreateTable
CREATE TABLE "accounts" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "accounts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "sessions" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "sessions_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "invitations" (
    "tokenHash" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "first" BOOLEAN NOT NULL DEFAULT false,
    "accountId" TEXT,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "invitations_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "endpoints" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "baseUrl" TEXT,
    "model" TEXT NOT NULL,
    "sealedKey" TEXT,
    "contextTokens" INTEGER NOT NULL,
    "concurrency" INTEGER NOT NULL,
    "inputPrice" DOUBLE PRECISION NOT NULL,
    "outputPrice" DOUBLE PRECISION NOT NULL,
    "isDefault" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "endpoints_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "facilitators" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "preset" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "endpointId" TEXT,
    "authorId" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "facilitators_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "treatments" (
    "hash" TEXT NOT NULL,
    "body" JSONB NOT NULL,

    CONSTRAINT "treatments_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "rooms" (
    "id" TEXT NOT NULL,
    "invite" TEXT,
    "ownerId" TEXT,
    "question" TEXT NOT NULL,
    "treatmentHash" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "head" INTEGER NOT NULL DEFAULT 1,
    "epoch" INTEGER NOT NULL DEFAULT 1,
    "turnCount" INTEGER NOT NULL DEFAULT 0,
    "cursor" JSONB NOT NULL DEFAULT '{}',
    "watched" BOOLEAN NOT NULL DEFAULT true,
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "studyId" TEXT,
    "groupId" TEXT,
    "round" INTEGER NOT NULL DEFAULT 1,
    "condition" TEXT,
    "coded" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "rooms_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "room_events" (
    "roomId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "by" TEXT NOT NULL,
    "commandId" TEXT,
    "data" JSONB NOT NULL,
    "text" TEXT,

    CONSTRAINT "room_events_pkey" PRIMARY KEY ("roomId","seq")
);

-- CreateTable
CREATE TABLE "turns" (
    "roomId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "at" DOUBLE PRECISION NOT NULL,
    "trigger" TEXT NOT NULL,
    "seenSeq" INTEGER NOT NULL,
    "settingsHash" TEXT NOT NULL,
    "engine" TEXT NOT NULL,
    "model" TEXT,
    "outcome" TEXT NOT NULL,
    "detail" TEXT,
    "agent" TEXT,
    "move" TEXT,
    "draft" TEXT,
    "reasoning" TEXT,
    "postSeq" INTEGER,
    "calls" JSONB NOT NULL,
    "promptTokens" INTEGER NOT NULL,
    "completionTokens" INTEGER NOT NULL,
    "costUsd" DOUBLE PRECISION NOT NULL,
    "latencyMs" INTEGER NOT NULL,
    "lateMs" INTEGER NOT NULL,

    CONSTRAINT "turns_pkey" PRIMARY KEY ("roomId","number")
);

-- CreateTable
CREATE TABLE "throttles" (
    "key" VARCHAR(255) NOT NULL,
    "points" INTEGER NOT NULL DEFAULT 0,
    "expire" BIGINT,

    CONSTRAINT "throttles_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "uptimes" (
    "id" SERIAL NOT NULL,
    "startedAt" TIMESTAMP(3) NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "uptimes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "socket_io_attachments" (
    "id" BIGSERIAL NOT NULL,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "payload" BYTEA,

    CONSTRAINT "socket_io_attachments_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "studies" (
    "id" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "ownerId" TEXT,
    "design" JSONB NOT NULL,
    "designHash" TEXT,
    "treatments" JSONB NOT NULL DEFAULT '{}',
    "status" TEXT NOT NULL DEFAULT 'draft',
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "rehearsedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "studies_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "study_members" (
    "studyId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "access" TEXT NOT NULL,

    CONSTRAINT "study_members_pkey" PRIMARY KEY ("studyId","accountId")
);

-- CreateTable
CREATE TABLE "participants" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'active',
    "step" INTEGER NOT NULL DEFAULT 0,
    "arrivedAt" TIMESTAMP(3) NOT NULL,
    "movedAt" TIMESTAMP(3) NOT NULL,
    "endedAt" TIMESTAMP(3),
    "lobbyAt" TIMESTAMP(3),
    "seenAt" TIMESTAMP(3),
    "checkId" TEXT,
    "checkEndsAt" TIMESTAMP(3),
    "ready" BOOLEAN NOT NULL DEFAULT false,
    "away" BOOLEAN NOT NULL DEFAULT false,
    "groupId" TEXT,
    "place" INTEGER,

    CONSTRAINT "participants_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "identities" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "participantId" TEXT,
    "outsideId" TEXT,
    "submissionId" TEXT,
    "name" TEXT,
    "seatCode" TEXT,
    "attributes" JSONB NOT NULL DEFAULT '{}',
    "demographics" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "identities_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "participant_keys" (
    "tokenHash" TEXT NOT NULL,
    "participantId" TEXT NOT NULL,
    "approved" BOOLEAN NOT NULL,

    CONSTRAINT "participant_keys_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "groups" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "cell" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'active',
    "round" INTEGER NOT NULL DEFAULT 1,
    "relaxed" BOOLEAN NOT NULL,
    "formedAt" TIMESTAMP(3) NOT NULL,
    "gatheringSince" TIMESTAMP(3),

    CONSTRAINT "groups_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "responses" (
    "participantId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "answers" JSONB NOT NULL,
    "complete" BOOLEAN NOT NULL DEFAULT false,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "savedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "responses_pkey" PRIMARY KEY ("participantId","step")
);

-- CreateTable
CREATE TABLE "calls" (
    "id" TEXT NOT NULL,
    "participantId" TEXT NOT NULL,
    "roomId" TEXT,
    "postSeq" INTEGER,
    "text" TEXT,
    "open" BOOLEAN NOT NULL DEFAULT true,
    "at" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "calls_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "acts" (
    "id" TEXT NOT NULL,
    "studyId" TEXT NOT NULL,
    "accountId" TEXT,
    "what" TEXT NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "acts_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ideas" (
    "id" TEXT NOT NULL,
    "roomId" TEXT NOT NULL,
    "postSeq" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "top" BOOLEAN NOT NULL,
    "source" TEXT NOT NULL,

    CONSTRAINT "ideas_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "reviews" (
    "roomId" TEXT NOT NULL,
    "postSeq" INTEGER NOT NULL,
    "settled" BOOLEAN NOT NULL,

    CONSTRAINT "reviews_pkey" PRIMARY KEY ("roomId","postSeq")
);

-- CreateTable
CREATE TABLE "mask_rules" (
    "id" TEXT NOT NULL,
    "studyId" TEXT,
    "roomId" TEXT,
    "text" TEXT NOT NULL,
    "keep" BOOLEAN NOT NULL,

    CONSTRAINT "mask_rules_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "forgotten" (
    "studyId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "length" INTEGER NOT NULL,
    "word" BOOLEAN NOT NULL,

    CONSTRAINT "forgotten_pkey" PRIMARY KEY ("studyId","hash")
);

-- CreateTable
CREATE TABLE "withdrawals" (
    "participantId" TEXT NOT NULL,

    CONSTRAINT "withdrawals_pkey" PRIMARY KEY ("participantId")
);

-- CreateIndex
CREATE UNIQUE INDEX "accounts_email_key" ON "accounts"("email");

-- CreateIndex
CREATE INDEX "sessions_accountId_idx" ON "sessions"("accountId");

-- CreateIndex
CREATE UNIQUE INDEX "endpoints_name_key" ON "endpoints"("name");

-- CreateIndex
CREATE UNIQUE INDEX "facilitators_name_version_key" ON "facilitators"("name", "version");

-- CreateIndex
CREATE UNIQUE INDEX "rooms_invite_key" ON "rooms"("invite");

-- CreateIndex
CREATE INDEX "rooms_ownerId_createdAt_idx" ON "rooms"("ownerId", "createdAt");

-- CreateIndex
CREATE INDEX "rooms_watched_idx" ON "rooms"("watched");

-- CreateIndex
CREATE INDEX "rooms_studyId_idx" ON "rooms"("studyId");

-- CreateIndex
CREATE UNIQUE INDEX "rooms_groupId_round_key" ON "rooms"("groupId", "round");

-- CreateIndex
CREATE UNIQUE INDEX "studies_code_key" ON "studies"("code");

-- CreateIndex
CREATE INDEX "participants_studyId_status_step_idx" ON "participants"("studyId", "status", "step");

-- CreateIndex
CREATE INDEX "participants_groupId_idx" ON "participants"("groupId");

-- CreateIndex
CREATE UNIQUE INDEX "identities_participantId_key" ON "identities"("participantId");

-- CreateIndex
CREATE UNIQUE INDEX "identities_studyId_outsideId_key" ON "identities"("studyId", "outsideId");

-- CreateIndex
CREATE UNIQUE INDEX "identities_studyId_seatCode_key" ON "identities"("studyId", "seatCode");

-- CreateIndex
CREATE INDEX "participant_keys_participantId_idx" ON "participant_keys"("participantId");

-- CreateIndex
CREATE UNIQUE INDEX "groups_studyId_number_key" ON "groups"("studyId", "number");

-- CreateIndex
CREATE INDEX "calls_participantId_idx" ON "calls"("participantId");

-- CreateIndex
CREATE INDEX "calls_roomId_idx" ON "calls"("roomId");

-- CreateIndex
CREATE INDEX "acts_studyId_at_idx" ON "acts"("studyId", "at");

-- CreateIndex
CREATE INDEX "ideas_roomId_idx" ON "ideas"("roomId");

-- CreateIndex
CREATE INDEX "mask_rules_studyId_idx" ON "mask_rules"("studyId");

-- CreateIndex
CREATE INDEX "mask_rules_roomId_idx" ON "mask_rules"("roomId");

-- AddForeignKey
ALTER TABLE "sessions" ADD CONSTRAINT "sessions_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "accounts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "invitations" ADD CONSTRAINT "invitations_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "accounts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "facilitators" ADD CONSTRAINT "facilitators_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "accounts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rooms" ADD CONSTRAINT "rooms_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "accounts"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rooms" ADD CONSTRAINT "rooms_treatmentHash_fkey" FOREIGN KEY ("treatmentHash") REFERENCES "treatments"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rooms" ADD CONSTRAINT "rooms_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "rooms" ADD CONSTRAINT "rooms_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "groups"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "room_events" ADD CONSTRAINT "room_events_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "turns" ADD CONSTRAINT "turns_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "studies" ADD CONSTRAINT "studies_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "accounts"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "study_members" ADD CONSTRAINT "study_members_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "study_members" ADD CONSTRAINT "study_members_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "accounts"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "participants" ADD CONSTRAINT "participants_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "participants" ADD CONSTRAINT "participants_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "groups"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "identities" ADD CONSTRAINT "identities_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "identities" ADD CONSTRAINT "identities_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "participants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "participant_keys" ADD CONSTRAINT "participant_keys_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "participants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "groups" ADD CONSTRAINT "groups_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "responses" ADD CONSTRAINT "responses_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "participants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "calls" ADD CONSTRAINT "calls_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "participants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "calls" ADD CONSTRAINT "calls_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "acts" ADD CONSTRAINT "acts_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "acts" ADD CONSTRAINT "acts_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "accounts"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ideas" ADD CONSTRAINT "ideas_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "reviews" ADD CONSTRAINT "reviews_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "mask_rules" ADD CONSTRAINT "mask_rules_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "mask_rules" ADD CONSTRAINT "mask_rules_roomId_fkey" FOREIGN KEY ("roomId") REFERENCES "rooms"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "forgotten" ADD CONSTRAINT "forgotten_studyId_fkey" FOREIGN KEY ("studyId") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE;
