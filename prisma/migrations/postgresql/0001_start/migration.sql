-- Keys are compared by code point (COLLATE "C"), as SQLite does.

CREATE TABLE "Catalog" (
    "id" INTEGER NOT NULL,
    "settings" TEXT,
    "generation" INTEGER NOT NULL,
    "nextSettings" TEXT,
    "nextGeneration" INTEGER NOT NULL,
    "nextProgress" INTEGER NOT NULL,
    CONSTRAINT "Catalog_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Item" (
    "key" INTEGER NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT,
    "attributes" TEXT NOT NULL,
    "hiddenBy" TEXT,
    "version" INTEGER NOT NULL,
    "updatedAt" BIGINT NOT NULL,
    CONSTRAINT "Item_pkey" PRIMARY KEY ("key")
);

CREATE TABLE "Term" (
    "generation" INTEGER NOT NULL,
    "key" INTEGER NOT NULL,
    "field" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "hash" BIGINT NOT NULL,
    CONSTRAINT "Term_pkey" PRIMARY KEY ("generation", "key")
);

CREATE TABLE "Weight" (
    "generation" INTEGER NOT NULL,
    "itemKey" INTEGER NOT NULL,
    "termKey" INTEGER NOT NULL,
    "count" INTEGER NOT NULL,
    CONSTRAINT "Weight_pkey" PRIMARY KEY ("generation", "itemKey", "termKey")
);

CREATE TABLE "Revision" (
    "itemId" TEXT COLLATE "C" NOT NULL,
    "version" INTEGER NOT NULL,
    "action" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT,
    "attributes" TEXT NOT NULL,
    "hidden" BOOLEAN NOT NULL,
    "createdAt" BIGINT NOT NULL,
    CONSTRAINT "Revision_pkey" PRIMARY KEY ("itemId", "version")
);

CREATE TABLE "User" (
    "id" TEXT COLLATE "C" NOT NULL,
    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Rating" (
    "userId" TEXT COLLATE "C" NOT NULL,
    "itemId" TEXT COLLATE "C" NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,
    "ratedAt" BIGINT NOT NULL,
    "dated" BOOLEAN NOT NULL,
    CONSTRAINT "Rating_pkey" PRIMARY KEY ("userId", "itemId")
);

CREATE TABLE "Event" (
    "userId" TEXT COLLATE "C" NOT NULL,
    "itemId" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "occurredAt" BIGINT NOT NULL,
    "dated" BOOLEAN NOT NULL,
    CONSTRAINT "Event_pkey" PRIMARY KEY ("userId", "itemId", "kind", "key")
);

CREATE TABLE "Preference" (
    "userId" TEXT COLLATE "C" NOT NULL,
    "field" TEXT COLLATE "C" NOT NULL,
    "text" TEXT COLLATE "C" NOT NULL,
    "preference" TEXT NOT NULL,
    CONSTRAINT "Preference_pkey" PRIMARY KEY ("userId", "field", "text")
);

CREATE TABLE "Popularity" (
    "itemId" TEXT COLLATE "C" NOT NULL,
    "raters" INTEGER NOT NULL,
    "liking" BIGINT NOT NULL,
    CONSTRAINT "Popularity_pkey" PRIMARY KEY ("itemId")
);

CREATE TABLE "Change" (
    "seq" BIGINT NOT NULL,
    "body" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    CONSTRAINT "Change_pkey" PRIMARY KEY ("seq")
);

CREATE TABLE "Evaluation" (
    "id" TEXT COLLATE "C" NOT NULL,
    "state" TEXT NOT NULL,
    "progress" DOUBLE PRECISION NOT NULL,
    "report" TEXT,
    "error" TEXT,
    "startedAt" BIGINT NOT NULL,
    "updatedAt" BIGINT NOT NULL,
    CONSTRAINT "Evaluation_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "Item_id_key" ON "Item"("id");
CREATE INDEX "Term_hash_idx" ON "Term"("hash");
CREATE INDEX "Revision_createdAt_idx" ON "Revision"("createdAt");

INSERT INTO "Catalog" ("id", "generation", "nextGeneration", "nextProgress") VALUES (1, 0, 0, 0);

-- A change gets its number as its transaction commits, under a lock that is held until the commit is visible. So no
-- reader can pass a number that is still to come, and a client that stalls before COMMIT holds up no other.
CREATE FUNCTION "numberChange"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(TG_RELID::bigint);
    UPDATE "Change" SET "seq" = (SELECT greatest(max("seq"), 0) + 1 FROM "Change") WHERE "seq" = NEW."seq";
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER "numberChange" AFTER INSERT ON "Change"
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN (NEW."seq" < 0) EXECUTE FUNCTION "numberChange"();
