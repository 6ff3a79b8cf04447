/* Ranks threads by words alone: add up the heads of the words' lists, then score the leaders
 * exactly. */
#include "search/rank/rank_words.h"

#include "search/index/prior.h"
#include "search/index/snapshot.h"
#include "search/rank/accumulator.h"
#include "search/rank/hits.h"
#include "search/rank/word_query.h"

#define MOST_SHARES 3 /* no list is cut to less than this part of what is left to read */

typedef struct {
    size_t postings;   /* to read, over all the words */
    size_t spare_hits; /* to score beyond the limit */
    float least_found; /* the share of the query that a hit must have */
} Effort;

static const Effort for_a_text = {.postings = 1000, .spare_hits = 15, .least_found = 0.45F};
static const Effort for_a_thread = {.postings = 10000, .spare_hits = 50, .least_found = 0.2F};

/* Rare words are read whole, and what they leave of the budget goes to the commoner ones. */
static Accumulator gather(Arena *arena, const View *threads, const WordQuery *query,
                          FacetFilter filter, size_t postings)
{
    size_t listed = word_query_postings(query, query->count, SIZE_MAX);
    postings = MIN(postings, listed);
    Accumulator accumulator = accumulator_new(arena, postings);
    accumulator.filter = filter;
    for (size_t i = 0; i < query->count; i++) {
        size_t share =
            listed <= postings ? postings : postings / MIN(query->count - i, MOST_SHARES);
        postings -= accumulator_list(&accumulator, threads, query->words[i].key, share,
                                     query->words[i].weight);
        listed -= query->words[i].records;
    }
    return accumulator;
}

static Ranking rank_query(Arena *arena, const View *threads, const WordQuery *query,
                          const Thread *left_out, RankOptions options, Effort effort)
{
    if (!options.limit)
        return (Ranking){0};
    Accumulator accumulator = gather(arena, threads, query, filter_of(&options), effort.postings);
    accumulator_keep_best(&accumulator, options.limit + effort.spare_hits);

    Hit *hits = ARENA_NEW(arena, Hit, accumulator.count);
    size_t count = 0;
    for (size_t i = 0; i < accumulator.count; i++) {
        const Thread *thread = thread_at(threads, accumulator.items[i].ref);
        WordMatch match = word_query_match(query, thread);
        if (thread == left_out || match.found < effort.least_found)
            continue;
        Hit *hit = &hits[count++];
        *hit = (Hit){thread, word_match_value(match) * thread_prior(thread), MATCH_RELATED};
        hit_add_words_reason(hit, match.found >= 1 - 1e-4F);
    }
    return (Ranking){.hits = hits, .count = hits_choose(hits, count, options.limit)};
}

Ranking rank_text(Arena *arena, const Snapshot *snapshot, Str text, RankOptions options)
{
    WordQuery query = {0};
    word_query_read(&query, &snapshot->threads, text);
    return rank_query(arena, &snapshot->threads, &query, NULL, options, for_a_text);
}

Ranking rank_by_terms(Arena *arena, const Snapshot *snapshot, const Thread *thread,
                      RankOptions options)
{
    WordQuery query = {0};
    for (size_t i = 0; i < thread->terms.count; i++) {
        float share = (float)thread->terms.impacts[i] / IMPACT_MAX;
        if (view_count(&snapshot->threads, thread->terms.keys[i]) > 1)
            word_query_add(&query, &snapshot->threads, thread->terms.keys[i], share * share);
    }
    return rank_query(arena, &snapshot->threads, &query, thread, options, for_a_thread);
}
