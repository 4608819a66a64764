-- WITHOUT ROWID stores a row in its primary key, which halves the size of the large tables.

CREATE TABLE "Catalog" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "settings" TEXT,
    "generation" INTEGER NOT NULL,
    "nextSettings" TEXT,
    "nextGeneration" INTEGER NOT NULL,
    "nextProgress" INTEGER NOT NULL
);

CREATE TABLE "Item" (
    "key" INTEGER NOT NULL PRIMARY KEY,
    "id" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT,
    "attributes" TEXT NOT NULL,
    "hiddenBy" TEXT,
    "version" INTEGER NOT NULL,
    "updatedAt" BIGINT NOT NULL
);

CREATE TABLE "Term" (
    "generation" INTEGER NOT NULL,
    "key" INTEGER NOT NULL,
    "field" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "hash" BIGINT NOT NULL,
    PRIMARY KEY ("generation", "key")
) WITHOUT ROWID;

CREATE TABLE "Weight" (
    "generation" INTEGER NOT NULL,
    "itemKey" INTEGER NOT NULL,
    "termKey" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    PRIMARY KEY ("generation", "itemKey", "termKey")
) WITHOUT ROWID;

CREATE TABLE "Revision" (
    "itemId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "action" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT,
    "attributes" TEXT NOT NULL,
    "hidden" BOOLEAN NOT NULL,
    "createdAt" BIGINT NOT NULL,
    PRIMARY KEY ("itemId", "version")
);

CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY
) WITHOUT ROWID;

CREATE TABLE "Rating" (
    "userId" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "value" REAL NOT NULL,
    "ratedAt" BIGINT NOT NULL,
    "dated" BOOLEAN NOT NULL,
    PRIMARY KEY ("userId", "itemId")
) WITHOUT ROWID;

CREATE TABLE "Event" (
    "userId" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "occurredAt" BIGINT NOT NULL,
    "dated" BOOLEAN NOT NULL,
    PRIMARY KEY ("userId", "itemId", "kind", "key")
) WITHOUT ROWID;

CREATE TABLE "Preference" (
    "userId" TEXT NOT NULL,
    "field" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "preference" TEXT NOT NULL,
    PRIMARY KEY ("userId", "field", "text")
) WITHOUT ROWID;

CREATE TABLE "Popularity" (
    "itemId" TEXT NOT NULL PRIMARY KEY,
    "raters" INTEGER NOT NULL,
    "liking" BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE "Change" (
    "seq" BIGINT NOT NULL PRIMARY KEY,
    "body" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL
);

CREATE TABLE "Evaluation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "state" TEXT NOT NULL,
    "progress" REAL NOT NULL,
    "report" TEXT,
    "error" TEXT,
    "startedAt" BIGINT NOT NULL,
    "updatedAt" BIGINT NOT NULL
);

CREATE UNIQUE INDEX "Item_id_key" ON "Item"("id");
CREATE INDEX "Term_hash_idx" ON "Term"("hash");
CREATE INDEX "Revision_createdAt_idx" ON "Revision"("createdAt");

INSERT INTO "Catalog" ("id", "generation", "nextGeneration", "nextProgress") VALUES (1, 0, 0, 0);
