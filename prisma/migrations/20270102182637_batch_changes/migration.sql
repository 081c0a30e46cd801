-- AlterTable
ALTER TABLE "pay_batches" ADD COLUMN     "changedAt" TIMESTAMP(3);
