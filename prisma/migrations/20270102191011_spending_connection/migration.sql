-- AlterTable
ALTER TABLE "spending" ADD COLUMN     "endpoint" TEXT;
