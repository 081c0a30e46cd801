-- AlterTable
ALTER TABLE "turns" ADD COLUMN     "reading" TEXT;
