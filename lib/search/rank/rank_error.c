/* Ranks threads for an error. A few dozen are shortlisted, by its fingerprint, by the signatures
 * like it and by its rarest words, and only those are scored. */
#include "search/rank/accumulator.h"
#include "search/rank/candidates.h"
#include "search/rank/hits.h"
#include "search/rank/rank_words.h"
#include "search/rank/scorer.h"

/* How many to shortlist beyond the limit, by signature; and how many by words. */
#define SPARE_THREADS 8
#define SPARE_PER_SIGNATURE 1
#define THREADS_BY_WORDS 8

#define WORDS_TO_READ 4
#define CODE_TERMS_TO_READ 2
#define THREADS_PER_WORD 64
#define CODE_TERM_EMPHASIS 0.5F

/* Lists are not kept by source, so a filter reads this much further to get past what it refuses. */
#define FILTERED_EFFORT 32

/* Beside a good hit, a much worse one is padding. */
#define LEAST_SHARE_OF_BEST 0.3F

typedef struct {
    Arena *arena;
    const View *threads;
    const Query *query;
    RankOptions options;
    const Thread *left_out;
    size_t effort;
    CandidateList candidates;
} Search;

static size_t count_matches(const Search *search, bool resolved)
{
    const Signature *cause = search->query->cause.pattern.signature;
    if (!identity_is_specific(cause->identity, cause->kind))
        return 0;
    Key *keys = ARENA_NEW(search->arena, Key, search->candidates.count + 1);
    size_t count = 0;
    keys[count++] = same_error_key(cause, resolved);
    for (size_t i = 0; i < search->candidates.count; i++) {
        const Candidate *candidates = &search->candidates.items[i];
        if (candidates->is_same_error && same_error_key(candidates->signature, resolved) != keys[0])
            keys[count++] = mention_key(candidates->signature, resolved);
    }
    return view_count_any(search->threads, keys, count,
                          facet_filter(search->options.source, search->options.kind, false));
}

typedef Key SignatureKeyFn(const Signature *signature, bool resolved);

static void shortlist_under(const Search *search, Accumulator *shortlist, SignatureKeyFn *key_of,
                            const Signature *signature, size_t most)
{
    accumulator_list(shortlist, search->threads, key_of(signature, true), most, 0);
    if (!search->options.resolved_only)
        accumulator_list(shortlist, search->threads, key_of(signature, false), most, 0);
}

static void shortlist_by_signature(const Search *search, Accumulator *shortlist, size_t wanted,
                                   size_t each)
{
    const CandidateList *candidates = &search->candidates;
    for (size_t i = 0; i < MIN(candidates->count, wanted); i++)
        view_prefetch(search->threads, mention_key(candidates->items[i].signature, true));
    shortlist_under(search, shortlist, same_error_key, search->query->cause.pattern.signature,
                    each);
    for (size_t i = 0; i < candidates->count && shortlist->count < wanted; i++)
        shortlist_under(search, shortlist, mention_key, candidates->items[i].signature, each);
}

/* Shortlists the threads that come up most in the lists of the rarest words and code terms. */
static void shortlist_by_words(const Search *search, Accumulator *shortlist, const WordQuery *words,
                               size_t most)
{
    const WordQuery *queries[] = {words, &search->query->code_terms};
    const size_t to_read[] = {WORDS_TO_READ, CODE_TERMS_TO_READ};
    const float emphases[] = {1, CODE_TERM_EMPHASIS};
    size_t depth = THREADS_PER_WORD * search->effort, postings = 0;
    for (size_t q = 0; q < COUNT_OF(queries); q++)
        postings += word_query_postings(queries[q], to_read[q], depth);
    Accumulator accumulator = accumulator_new(search->arena, postings);
    accumulator.filter = shortlist->filter;
    for (size_t q = 0; q < COUNT_OF(queries); q++)
        for (size_t i = 0; i < MIN(queries[q]->count, to_read[q]); i++)
            accumulator_list(&accumulator, search->threads, queries[q]->words[i].key, depth,
                             emphases[q] * queries[q]->words[i].weight);
    accumulator_keep_best(&accumulator, most);
    for (size_t i = 0; i < accumulator.count; i++)
        accumulator_add(shortlist, accumulator.items[i].ref, 0);
}

/* Words find the threads that tell of the error in their own way. But where more have this very
 * error than are scored, those stand no chance: look instead for the ones that share a code term.
 */
static Accumulator make_shortlist(const Search *search, size_t resolved_matches)
{
    size_t wanted = (search->options.limit + SPARE_THREADS) * search->effort;
    size_t each = (search->options.limit + SPARE_PER_SIGNATURE) * search->effort;
    size_t by_words = THREADS_BY_WORDS * search->effort;
    Accumulator shortlist = accumulator_new(search->arena, wanted + 2 * each + by_words);
    shortlist.filter = filter_of(&search->options);
    shortlist_by_signature(search, &shortlist, wanted, each);

    const Query *query = search->query;
    if (resolved_matches < wanted) {
        shortlist_by_words(search, &shortlist, &query->words, by_words);
    } else if (query->code_terms.count) {
        WordQuery this_error = {0};
        word_query_add(&this_error, search->threads,
                       same_error_key(query->cause.pattern.signature, true), 1);
        shortlist_by_words(search, &shortlist, &this_error, by_words / 2);
    }
    return shortlist;
}

static void score_shortlist(const Search *search, Accumulator *shortlist, Ranking *ranking)
{
    accumulator_prefetch(shortlist, search->threads, sizeof(ThreadRecord));
    const Thread **threads = ARENA_NEW(search->arena, const Thread *, shortlist->count);
    size_t count = 0;
    for (size_t i = 0; i < shortlist->count; i++) {
        threads[count] = thread_at(search->threads, shortlist->items[i].ref);
        if (threads[count] != search->left_out)
            thread_prefetch(threads[count++]);
    }
    Hit *hits = ARENA_NEW(search->arena, Hit, count);
    size_t worthy = 0;
    for (size_t i = 0; i < count; i++)
        worthy += score_thread(search->query, threads[i], &hits[worthy]);

    count = hits_choose(hits, worthy, search->options.limit);
    while (!search->options.related && count &&
           hits[count - 1].score < LEAST_SHARE_OF_BEST * hits[0].score)
        count--;
    ranking->hits = hits;
    ranking->count = count;
}

static Ranking rank_query(Arena *arena, const Snapshot *snapshot, const Query *query,
                          RankOptions options, const Thread *left_out)
{
    Search search = {arena, &snapshot->threads, query, options, left_out};
    search.effort = options.source.len || options.kind ? FILTERED_EFFORT : 1;
    search.candidates = find_candidates(arena, &snapshot->signatures, query, search.effort);
    Ranking ranking = {
        .resolved_matches = count_matches(&search, true),
        .unresolved_matches = count_matches(&search, false),
    };
    if (options.limit) {
        Accumulator shortlist = make_shortlist(&search, ranking.resolved_matches);
        score_shortlist(&search, &shortlist, &ranking);
    }
    return ranking;
}

Ranking rank_diagnosis(Arena *arena, const Snapshot *snapshot, const Diagnosis *diagnosis,
                       RankOptions options)
{
    if (!diagnosis->cause)
        return rank_text(arena, snapshot, diagnosis->opening, options);
    const Query *query = query_for_diagnosis(arena, snapshot, diagnosis);
    return rank_query(arena, snapshot, query, options, NULL);
}

Ranking rank_similar(Arena *arena, const Snapshot *snapshot, const Thread *thread,
                     RankOptions options)
{
    const Query *query = query_for_thread(arena, snapshot, thread);
    return query ? rank_query(arena, snapshot, query, options, thread)
                 : rank_by_terms(arena, snapshot, thread, options);
}
