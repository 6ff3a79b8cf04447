/* A sitemap, or an index of sitemaps. No I/O. */
#pragma once

#include "base/arena.h"

typedef struct {
    const int64_t *topic_ids;
    size_t topic_count;
    /* The file names of further sitemaps. Their hosts are dropped: we ask the forum alone. */
    const Str *parts;
    size_t part_count;
} Sitemap;

/* False unless `xml` is a whole sitemap or index. */
MUST_CHECK bool sitemap_parse(Arena *arena, Str xml, Sitemap *sitemap);
