-- Earlier withdrawals left scripted posts that said where the person had stood.
WITH naming AS (
    UPDATE "room_events" post SET "text" = NULL, "data" = post.data - 'quotes'
    FROM "room_events" erasure
    JOIN "room_events" joined ON joined."roomId" = erasure."roomId" AND joined.type = 'joined'
        AND joined.data ->> 'seat' = erasure.data ->> 'seat'
    WHERE erasure.type = 'words-erased' AND post."roomId" = erasure."roomId" AND post.type = 'posted'
        AND post.data -> 'voice' ->> 'engine' IN ('script', 'rules')
        AND post.data -> 'cause' ->> 'move' IN ('close', 'compare', 'confirm')
        AND strpos(post.text, joined.data ->> 'name') > 0
    RETURNING post."roomId", post.seq
), drafts AS (
    UPDATE "turns" SET "draft" = NULL FROM naming
    WHERE turns."roomId" = naming."roomId" AND turns."postSeq" = naming.seq
)
UPDATE "rooms" SET "epoch" = "epoch" + 1 WHERE "id" IN (SELECT "roomId" FROM naming);
