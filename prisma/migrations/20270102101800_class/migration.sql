-- AlterTable
ALTER TABLE "participants" ADD COLUMN     "formerGroups" JSONB NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "studies" ADD COLUMN     "endedAt" TIMESTAMP(3);
