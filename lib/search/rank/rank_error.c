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

/* So many solved threads with its fingerprint make an error a well known one. */
#define WELL_KNOWN_THREADS 10

#define WORDS_TO_READ 4
#define CODE_TERMS_TO_READ 2
#define THREADS_PER_WORD 64
#define CODE_TERM_EMPHASIS 0.5F

/* Signatures belong to no source, so the best of them may all lead to threads that a filter
 * refuses. The lists of threads are filtered as they are read, and then give this many times more.
 */
#define FILTERED_EFFORT 4

typedef struct {
    Arena *arena;
    const View *threads;
    const Query *query;
    RankOptions options;
    const Thread *left_out;
    CandidateList candidates;
} Search;

/* The threads that state the cause's message. */
static size_t count_matches(const Search *search, bool resolved, FacetFilter filter)
{
    const Signature *cause = search->query->cause.pattern.signature;
    if (!identity_is_specific(cause->identity, cause->kind) && !cause->kind->is_symptom)
        return 0;
    Key *keys = ARENA_NEW(search->arena, Key, search->candidates.count + 1);
    size_t count = 0;
    keys[count++] = same_error_key(cause, resolved);
    for (size_t i = 0; i < search->candidates.count; i++) {
        const Candidate *candidate = &search->candidates.items[i];
        if (candidate->is_same_message && same_error_key(candidate->signature, resolved) != keys[0])
            keys[count++] = mention_key(candidate->signature, resolved);
    }
    return view_count_any(search->threads, keys, count, filter);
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
                               size_t most, size_t effort)
{
    const WordQuery *queries[] = {words, &search->query->code_terms};
    const size_t to_read[] = {WORDS_TO_READ * effort, CODE_TERMS_TO_READ};
    const float emphases[] = {1, CODE_TERM_EMPHASIS};
    size_t depth = THREADS_PER_WORD * effort, postings = 0;
    for (size_t q = 0; q < COUNT_OF(queries); q++) {
        postings += word_query_postings(queries[q], to_read[q], depth);
        word_query_prefetch(queries[q], search->threads, to_read[q]);
    }
    Accumulator accumulator = accumulator_new(search->arena, postings);
    accumulator.filter = shortlist->filter;
    for (size_t q = 0; q < COUNT_OF(queries); q++)
        for (size_t i = 0; i < MIN(queries[q]->count, to_read[q]); i++)
            accumulator_list(&accumulator, search->threads, queries[q]->words[i].key, depth,
                             emphases[q] * queries[q]->words[i].weight);
    accumulator_keep_best(&accumulator, most * effort);
    for (size_t i = 0; i < accumulator.count; i++)
        accumulator_add(shortlist, accumulator.items[i].ref, 0);
}

/* Words find the threads that tell of the error in their own way. But where more have this very
 * error than are scored, those stand no chance: look instead for the ones that share a code term.
 */
static Accumulator make_shortlist(const Search *search, size_t resolved_matches)
{
    const Query *query = search->query;
    const Signature *cause = query->cause.pattern.signature;
    bool is_filtered = search->options.source.len || search->options.kind;
    size_t effort = is_filtered ? FILTERED_EFFORT : 1;
    size_t wanted = search->options.limit + SPARE_THREADS;
    size_t each = search->options.limit + SPARE_PER_SIGNATURE;
    Accumulator shortlist = accumulator_new(
        search->arena, wanted + 2 * each + (THREADS_BY_WORDS + wanted * is_filtered) * effort);
    shortlist.filter = filter_of(&search->options);
    shortlist_by_signature(search, &shortlist, wanted, each);

    if (is_filtered && query->cause.has_kind)
        accumulator_list(&shortlist, search->threads, kind_key(cause->kind), wanted * effort, 0);
    if (is_filtered || resolved_matches < wanted) {
        shortlist_by_words(search, &shortlist, &query->words, THREADS_BY_WORDS, effort);
    } else if (query->code_terms.count) {
        WordQuery this_error = {0};
        word_query_add(&this_error, search->threads, same_error_key(cause, true), 1);
        shortlist_by_words(search, &shortlist, &this_error, THREADS_BY_WORDS / 2, effort);
    }
    return shortlist;
}

static void score_shortlist(const Search *search, Accumulator *shortlist, Ranking *ranking)
{
    accumulator_prefetch(shortlist, search->threads, sizeof(ThreadRecord));
    Hit *hits = ARENA_NEW(search->arena, Hit, shortlist->count);
    size_t count = 0;
    for (size_t i = 0; i < shortlist->count; i++) {
        const Thread *thread = thread_at(search->threads, shortlist->items[i].ref);
        if (i + 1 < shortlist->count)
            thread_prefetch(thread_at(search->threads, shortlist->items[i + 1].ref));
        Features features;
        if (thread == search->left_out || !features_of(search->query, thread, &features))
            continue;
        hits[count] = score_thread(search->query, thread, &features);
        if (search->options.explain)
            hits[count].features =
                arena_copy(search->arena, features.values, sizeof features.values);
        count++;
    }
    count = hits_choose(hits, count, search->options.limit);
    ranking->hits = hits;
    ranking->count = search->options.related ? count : keep_helpful(hits, count);
}

static Ranking rank_query(Arena *arena, const Snapshot *snapshot, const Query *query,
                          RankOptions options, const Thread *left_out)
{
    Search search = {arena, &snapshot->threads, query, options, left_out};
    const Signature *cause = query->cause.pattern.signature;
    bool is_well_known =
        identity_is_specific(cause->identity, cause->kind) && !options.source.len &&
        view_count(search.threads, same_error_key(cause, true)) >= WELL_KNOWN_THREADS;
    search.candidates = find_candidates(arena, &snapshot->signatures, query, is_well_known);
    Ranking ranking = {.resolved_matches = count_matches(&search, true, (FacetFilter){0})};
    if (!cause->kind->is_symptom)
        ranking.unresolved_matches =
            count_matches(&search, false, facet_filter(options.source, options.kind, false));
    if (options.limit) {
        Accumulator shortlist = make_shortlist(&search, ranking.resolved_matches);
        score_shortlist(&search, &shortlist, &ranking);
    }
    return ranking;
}

/* Both lists as one. A thread that is in both keeps its place in the first. */
static Ranking merged(Arena *arena, Ranking first, Ranking second, size_t limit)
{
    Hit *hits = ARENA_NEW(arena, Hit, first.count + second.count);
    size_t count = 0;
    for (size_t i = 0; i < first.count; i++)
        hits[count++] = first.hits[i];
    for (size_t i = 0; i < second.count && count < limit; i++) {
        bool is_new = true;
        for (size_t j = 0; j < first.count; j++)
            is_new &= first.hits[j].thread != second.hits[i].thread;
        if (is_new)
            hits[count++] = second.hits[i];
    }
    second.hits = hits;
    second.count = hits_choose(hits, count, limit);
    return second;
}

Ranking rank_diagnosis(Arena *arena, const Snapshot *snapshot, const Diagnosis *diagnosis,
                       RankOptions options)
{
    if (!diagnosis->cause)
        return rank_text(arena, snapshot, diagnosis->opening, options);
    const Query *query = query_for_diagnosis(arena, snapshot, diagnosis);
    Ranking ranking = rank_query(arena, snapshot, query, options, NULL);
    if (diagnosis->cause->input_line)
        return ranking;
    /* Only the exit code spoke, and the text may say more than that. */
    Ranking by_words = rank_text(arena, snapshot, diagnosis->opening, options);
    return merged(arena, by_words, ranking, options.limit);
}

Ranking rank_similar(Arena *arena, const Snapshot *snapshot, const Thread *thread,
                     RankOptions options)
{
    const Query *query = query_for_thread(arena, snapshot, thread);
    return query ? rank_query(arena, snapshot, query, options, thread)
                 : rank_by_terms(arena, snapshot, thread, options);
}
