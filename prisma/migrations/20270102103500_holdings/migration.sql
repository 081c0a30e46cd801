-- CreateTable
CREATE TABLE "nodes" (
    "id" TEXT NOT NULL,
    "serves" BOOLEAN NOT NULL,
    "seenAt" TIMESTAMPTZ NOT NULL,
    "holdsAll" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "nodes_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "holdings" (
    "roomId" TEXT NOT NULL,
    "nodeId" TEXT NOT NULL,
    "attended" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "holdings_pkey" PRIMARY KEY ("roomId","nodeId")
);

-- CreateIndex
CREATE INDEX "holdings_nodeId_idx" ON "holdings"("nodeId");

-- AddForeignKey
ALTER TABLE "holdings" ADD CONSTRAINT "holdings_nodeId_fkey" FOREIGN KEY ("nodeId") REFERENCES "nodes"("id") ON DELETE CASCADE ON UPDATE CASCADE;
