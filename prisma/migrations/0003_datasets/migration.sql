-- AlterTable
ALTER TABLE "Dataset" ADD COLUMN     "description" TEXT NOT NULL DEFAULT '',
ADD COLUMN     "optOutRevision" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "retiredAt" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "DatasetVersion" ADD COLUMN     "attachment" JSON,
ADD COLUMN     "purgedAt" TIMESTAMP(3),
ADD COLUMN     "recipe" JSON;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "result" JSON;

-- AlterTable
ALTER TABLE "ModelCall" ALTER COLUMN "studyId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Release" ALTER COLUMN "datasetVersionId" DROP NOT NULL;

-- AlterTable
ALTER TABLE "Study" ADD COLUMN     "resultsMapping" INTEGER NOT NULL DEFAULT 1;

-- CreateTable
CREATE TABLE "MappingVersion" (
    "datasetVersionId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "mapping" JSON NOT NULL,
    "authorName" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "MappingVersion_pkey" PRIMARY KEY ("datasetVersionId","number")
);

-- AddForeignKey
ALTER TABLE "MappingVersion" ADD CONSTRAINT "MappingVersion_datasetVersionId_fkey" FOREIGN KEY ("datasetVersionId") REFERENCES "DatasetVersion"("id") ON DELETE CASCADE ON UPDATE CASCADE;
