-- DropForeignKey
ALTER TABLE "reviews" DROP CONSTRAINT "reviews_roomId_fkey";

-- AlterTable
ALTER TABLE "accounts" ADD COLUMN     "status" TEXT NOT NULL DEFAULT 'active';

-- AlterTable
ALTER TABLE "rooms" ADD COLUMN     "publication" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "version" TEXT NOT NULL DEFAULT '0.1.0';

-- AlterTable
ALTER TABLE "studies" ADD COLUMN     "publication" JSONB NOT NULL DEFAULT '{}',
ADD COLUMN     "unsureSince" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "withdrawals" ADD COLUMN     "erased" BOOLEAN NOT NULL DEFAULT false;

-- Scripted posts held a copy of what they quoted, so they are treated like a model's.
UPDATE room_events SET data = jsonb_set(data, '{voice,copies}', 'true')
WHERE type = 'posted' AND data->'voice'->>'engine' IN ('rules', 'script') AND text ~ '["“「]';

-- A label that its post does not contain was worded by a model.
UPDATE room_events label SET data = data || '{"paraphrase": true}'
WHERE type = 'option-added' AND by = 'facilitator' AND text IS NOT NULL AND NOT EXISTS (
  SELECT FROM room_events post
  WHERE post."roomId" = label."roomId" AND to_jsonb(post.seq) = label.data->'post'
    AND post.data->'voice' IS NULL AND strpos(lower(post.text), lower(label.text)) > 0
);

-- Withdrawals and reviews move into each room's log.
WITH news AS (
  SELECT rooms.id AS "roomId", 1 AS turn, 'words-erased' AS type, jsonb_build_object('seat', participants.id) AS data
  FROM participants JOIN rooms USING ("groupId") WHERE participants.status = 'withdrawn'
  UNION
  -- The option of a hidden post stayed on the board, where whatever came later could quote it.
  SELECT later."roomId", 2, 'reviewed', jsonb_build_object('target', later.seq, 'verdict', 'hold')
  FROM room_events hiding
  JOIN room_events label ON label."roomId" = hiding."roomId" AND label.type = 'option-added' AND label.data->'post' = hiding.data->'post'
  JOIN room_events later ON later."roomId" = hiding."roomId" AND later.seq > hiding.seq AND later.type = 'posted'
  WHERE hiding.type = 'post-hidden'
    AND (later.data->'voice'->>'engine' IN ('model', 'human') OR later.data->'voice' ? 'copies')
    AND (label.text IS NULL OR NOT EXISTS (
      SELECT FROM reviews WHERE reviews."roomId" = hiding."roomId" AND to_jsonb("postSeq") = hiding.data->'post' AND settled))
  UNION
  SELECT "roomId", 3, 'reviewed', jsonb_build_object('target', "postSeq", 'verdict', CASE WHEN settled THEN 'clear' ELSE 'hold' END)
  FROM reviews
), added AS (
  INSERT INTO room_events ("roomId", seq, version, type, at, by, data)
  SELECT rooms.id, head + row_number() OVER (PARTITION BY rooms.id ORDER BY turn, news.data), 1, news.type, last.at, 'clock', news.data
  FROM news JOIN rooms ON rooms.id = news."roomId" JOIN room_events last ON last."roomId" = rooms.id AND last.seq = head
  RETURNING "roomId", seq
)
UPDATE rooms SET head = grown.head, epoch = epoch + 1
FROM (SELECT "roomId", max(seq) AS head FROM added GROUP BY 1) grown WHERE grown."roomId" = rooms.id;

-- DropTable
DROP TABLE "reviews";

-- CreateTable
CREATE TABLE "backup_files" (
    "path" TEXT NOT NULL,

    CONSTRAINT "backup_files_pkey" PRIMARY KEY ("path")
);
