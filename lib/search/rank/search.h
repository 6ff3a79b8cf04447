/* Word search: every thread that matches, a page at a time. */
#pragma once

#include "search/rank/rank.h"

/* A hit of an earlier page. */
typedef struct {
    float score;
    Str source;
    int64_t id;
} SearchPlace;

typedef struct {
    Ranking ranking;
    size_t total;  /* on all pages */
    bool has_more; /* after this one */
} SearchPage;

/* `words` is only ever words: there is no query syntax. `after` is NULL for the first page. */
SearchPage search_words(Arena *arena, const Snapshot *snapshot, Str words, RankOptions options,
                        const SearchPlace *after);
