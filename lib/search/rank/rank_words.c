/* Word search: add up the heads of the words' lists, then score the leaders exactly. */
#include "search/rank/rank_words.h"

#include "base/utf8.h"
#include "search/index/prior.h"
#include "search/index/snapshot.h"
#include "search/rank/accumulator.h"
#include "search/rank/hits.h"
#include "search/rank/word_query.h"

#define QUERY_MAX_BYTES (2 * KIB)
#define WIDENING 8
#define MOST_SHARES 3 /* no list is cut to less than this part of what is left to read */

/* The whole of an identifier is what was asked for; its parts find the threads that lack it. */
#define PART_EMPHASIS 0.5F

typedef struct {
    size_t postings;   /* to read, over all the words */
    size_t spare_hits; /* to score beyond the limit */
    float least_found; /* the share of the query that a hit must have */
} Effort;

static const Effort for_a_search = {.postings = 60000, .spare_hits = 200, .least_found = 0.3F};
static const Effort for_a_text = {.postings = 1000, .spare_hits = 15, .least_found = 0.45F};
static const Effort for_a_thread = {.postings = 10000, .spare_hits = 50, .least_found = 0.2F};

static void ask_for(WordQuery *query, const View *threads, Str text)
{
    Words words = {0};
    words_read(&words, utf8_truncate(text, QUERY_MAX_BYTES));
    bool all_common = true;
    vec_each(word, &words) {
        all_common &= word->form == WORD_COMMON;
        view_prefetch(threads, word->key);
    }
    vec_each(word, &words) {
        bool is_piece = word->form == WORD_PART || word->form == WORD_DOTTED;
        if (word->form != WORD_COMMON || all_common)
            word_query_add(query, threads, word->key, is_piece ? PART_EMPHASIS : 1);
    }
    vec_free(&words);
}

/* Rare words are read whole, and what they leave of the budget goes to the commoner ones. */
static Accumulator gather(Arena *arena, const View *threads, const WordQuery *query,
                          size_t postings)
{
    size_t listed = word_query_postings(query, query->count, SIZE_MAX);
    postings = MIN(postings, listed);
    Accumulator accumulator = accumulator_new(arena, postings);
    for (size_t i = 0; i < query->count; i++) {
        size_t share =
            listed <= postings ? postings : postings / MIN(query->count - i, MOST_SHARES);
        postings -= accumulator_list(&accumulator, threads, query->words[i].key, share,
                                     query->words[i].weight);
        listed -= query->words[i].records;
    }
    return accumulator;
}

/* The best `most` of the accumulator, less those that the options refuse. */
static Accumulator allowed_among_best(Arena *arena, const View *threads, const Accumulator *all,
                                      size_t most, const RankOptions *options)
{
    Accumulator best = {arena_copy(arena, all->items, all->count * sizeof *all->items), all->count};
    accumulator_keep_best(&best, most);
    size_t kept = 0;
    for (size_t i = 0; i < best.count; i++)
        if (options_allow(options, thread_at(threads, best.items[i].ref)))
            best.items[kept++] = best.items[i];
    best.count = kept;
    return best;
}

/* To ask the options is to fetch the thread, so ask of more only while too few pass. */
static Accumulator choose(Arena *arena, const View *threads, const Accumulator *all, size_t wanted,
                          const RankOptions *options)
{
    for (size_t most = 2 * wanted;; most *= WIDENING) {
        Accumulator allowed = allowed_among_best(arena, threads, all, most, options);
        if (2 * allowed.count >= wanted || most >= all->count) {
            accumulator_keep_best(&allowed, wanted);
            return allowed;
        }
    }
}

static Ranking rank_query(Arena *arena, const View *threads, const WordQuery *query,
                          const Thread *left_out, RankOptions options, Effort effort)
{
    if (!options.limit)
        return (Ranking){0};
    Accumulator all = gather(arena, threads, query, effort.postings);
    Accumulator accumulator =
        choose(arena, threads, &all, options.limit + effort.spare_hits, &options);

    Hit *hits = ARENA_NEW(arena, Hit, accumulator.count);
    size_t count = 0;
    for (size_t i = 0; i < accumulator.count; i++) {
        const Thread *thread = thread_at(threads, accumulator.items[i].ref);
        WordMatch match = word_query_match(query, thread);
        if (thread == left_out || match.found < effort.least_found)
            continue;
        Hit *hit = &hits[count++];
        *hit = (Hit){thread, word_match_value(match) * thread_prior(thread), MATCH_RELATED};
        hit_add_reason(hit, match.found >= 1 - 1e-4F ? "all the words" : "some of the words");
    }
    return (Ranking){.hits = hits, .count = hits_choose(hits, count, options.limit)};
}

Ranking rank_words(Arena *arena, const Snapshot *snapshot, Str words, RankOptions options)
{
    WordQuery query = {0};
    ask_for(&query, &snapshot->threads, words);
    return rank_query(arena, &snapshot->threads, &query, NULL, options, for_a_search);
}

Ranking rank_text(Arena *arena, const Snapshot *snapshot, Str text, RankOptions options)
{
    WordQuery query = {0};
    ask_for(&query, &snapshot->threads, text);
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
