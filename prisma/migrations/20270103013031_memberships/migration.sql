-- AlterTable
ALTER TABLE "calls" ADD COLUMN     "lapsesAt" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "memberships" (
    "participantId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "round" INTEGER NOT NULL,
    "groupId" TEXT NOT NULL,

    CONSTRAINT "memberships_pkey" PRIMARY KEY ("participantId","number")
);

-- CreateIndex
CREATE INDEX "memberships_groupId_idx" ON "memberships"("groupId");

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_participantId_fkey" FOREIGN KEY ("participantId") REFERENCES "participants"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "memberships" ADD CONSTRAINT "memberships_groupId_fkey" FOREIGN KEY ("groupId") REFERENCES "groups"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- `formerGroups` listed a person's earlier groups, each with the last round for which it was theirs. They may
-- also have sat in its next round, until they were moved. Their present group has the rounds after all of those.
WITH stays AS (
  SELECT p.id, stay.place, stay.value->>'id' AS "groupId", (stay.value->>'until')::int AS until,
    max((stay.value->>'until')::int) OVER (
      PARTITION BY p.id ORDER BY stay.place ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS since
  FROM participants p,
    jsonb_array_elements(p."formerGroups" || jsonb_build_object('id', p."groupId")) WITH ORDINALITY AS stay(value, place)
), seats AS (
  SELECT DISTINCT "roomId", data->>'seat' AS seat FROM room_events WHERE type = 'joined'
)
INSERT INTO memberships ("participantId", number, round, "groupId")
SELECT stays.id, row_number() OVER (PARTITION BY stays.id ORDER BY rooms.round, place) - 1, rooms.round, stays."groupId"
FROM stays
JOIN rooms ON rooms."groupId" = stays."groupId" AND rooms.round > coalesce(since, 0)
LEFT JOIN seats ON seats."roomId" = rooms.id AND seats.seat = stays.id
WHERE rooms.round <= until
  OR (seats.seat IS NOT NULL AND (until IS NULL OR rooms.round = until + 1))
  OR (until IS NULL AND rooms.round = since + 1);

-- AlterTable
ALTER TABLE "participants" DROP COLUMN "formerGroups";

-- An announcement's id was a hash, which tells it from a reply to a call for help.
UPDATE calls SET "lapsesAt" = at WHERE "byResearcher" AND id ~ '^[0-9a-f]{32}$';
