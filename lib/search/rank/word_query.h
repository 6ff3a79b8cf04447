/* Some words to look for, or other keys, weighed by their rarity. */
#pragma once

#include "search/index/records.h"

#define WORD_QUERY_MAX_WORDS 32

typedef struct {
    Key key;
    uint32_t records; /* that have it */
    float weight;
} QueryWord;

typedef struct {
    QueryWord words[WORD_QUERY_MAX_WORDS]; /* those that some record has, heaviest first */
    size_t count;
    float total_weight; /* of all that were asked for */
} WordQuery;

/* How much it says of a record that it is one of `count` in `total` to have some key. */
float rarity(size_t count, size_t total);

/* `emphasis` multiplies the word's rarity. Once the query is full, the lightest word goes. */
void word_query_add(WordQuery *query, const View *view, Key key, float emphasis);

/* Adds the words of `text`. Common ones count only if there are no others. */
void word_query_read(WordQuery *query, const View *threads, Str text);

/* How many postings there are for the first `words`, if each list is read no deeper than `depth`.
 */
size_t word_query_postings(const WordQuery *query, size_t words, size_t depth);

/* Starts to fetch the heads of the first `words` lists. */
void word_query_prefetch(const WordQuery *query, const View *view, size_t words);

/* Drops all but the heaviest. */
void word_query_keep(WordQuery *query, size_t most);

typedef struct {
    float found; /* 0 to 1: the share of the query's weight that the thread has at all */
    float score; /* 0 to 1: the same, but each word counts for its impact */
} WordMatch;

/* 0 to 1. BM25 alone would let one word, often repeated, make up for another that is missing. */
static inline float word_match_value(WordMatch match)
{
    return (match.found + match.score) / 2;
}

WordMatch word_query_match(const WordQuery *query, const Thread *thread);
