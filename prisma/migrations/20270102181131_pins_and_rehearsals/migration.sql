-- AlterTable
ALTER TABLE "studies" ADD COLUMN     "pins" JSONB;

-- A rehearsal whose study has been deleted stands alone, and keeps its owner.
UPDATE "studies" SET "rehearsalOf" = NULL WHERE "rehearsalOf" NOT IN (SELECT "id" FROM "studies");

-- A rehearsal of a rehearsal belongs to the study at the top.
WITH RECURSIVE "tops" AS (
    SELECT "id", "id" AS "top" FROM "studies" WHERE "rehearsalOf" IS NULL
    UNION ALL
    SELECT "studies"."id", "top" FROM "studies" JOIN "tops" ON "rehearsalOf" = "tops"."id"
)
UPDATE "studies" SET "rehearsalOf" = "top", "ownerId" = NULL
FROM "tops" WHERE "studies"."id" = "tops"."id" AND "rehearsalOf" IS NOT NULL;

DELETE FROM "study_members" WHERE "studyId" IN (SELECT "id" FROM "studies" WHERE "rehearsalOf" IS NOT NULL);

-- CreateIndex
CREATE INDEX "studies_rehearsalOf_idx" ON "studies"("rehearsalOf");

-- A restore defers this key, since it loads the rows in any order.
ALTER TABLE "studies" ADD CONSTRAINT "studies_rehearsalOf_fkey" FOREIGN KEY ("rehearsalOf") REFERENCES "studies"("id") ON DELETE CASCADE ON UPDATE CASCADE DEFERRABLE;
