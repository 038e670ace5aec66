-- AlterTable
ALTER TABLE "Submission" ADD COLUMN     "onOpenData" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "PendingImport" (
    "schema" TEXT NOT NULL,
    "abandoned" BOOLEAN NOT NULL DEFAULT false,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "PendingImport_pkey" PRIMARY KEY ("schema")
);
