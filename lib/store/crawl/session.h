/* What the files of this folder share. */
#pragma once

#include "store/crawl/crawl.h"
#include "store/db/db.h"

/* The first key of every crawl's advisory lock ("craw"); the second is the source's id. */
#define CRAWL_LOCK_CLASS 0x63726177

struct Crawl {
    Db *db;
    Arena arena; /* holds the source's strings */
    Source source;
    DbArray scope; /* category ids; none means all */
};
